// What a MeshStore keeps of a section in a page, in 32-bit words. This file is both GLSL and C++.
//
//     opaque:       a proxy for each face | header | two more words for each free face, last face first | own indices
//     translucent:                          header | the nodes of its tree | the centres of some faces  | own indices

// The header.
const uint kHeaderFaces = 0u;
const uint kHeaderFirstVertex = 1u;  // In the page's vertices: its own first, or with own indices its chunk's.
const uint kHeaderIndices = 2u;      // How far from the header its own indices start.
const uint kHeaderChunkOrigin = 3u;  // x, y and z
const uint kHeaderChunkWord = 6u;
const uint kHeaderWords = 7u;

// A proxy says where a face lies. Its kind is the facing of a face on the grid, or for a free face one of these.
const uint kProxyKindShift = 28u;  // 3 bits
const uint kProxyTriangle = 6u;
const uint kProxyQuad = 7u;
const uint kProxyOverlay = 0x80000000u;

// A face on the grid has its lowest corner, as x, y and z in blocks from the section's origin, and then its width and
// height less 1. Those run along the next axis and the one after.
const uint kGridCornerBits = 6u;
const uint kGridSizeShift = 18u;
const uint kGridSizeBits = 5u;

// A free face has a cube that holds it: the lowest corner in half cells, and a side of 2^n half cells.
const uint kCubeCornerBits = 5u;
const uint kCubeSideShift = 15u;  // 3 bits
const uint kProxyExact = 0x40000u;     // Its corners were not rounded.
const uint kProxyCubeOnly = 0x80000u;  // It is two triangles with no common edge, and no corners are kept.
// Its corners are steps across that cube, in 24 bits for each axis. X and Y start its two further words. Z is in their
// top bytes, and then in this byte of the proxy. A quad is the triangles 0, 1, 2 and 0, 2, 3.
const uint kProxyStepsShift = 20u;
// Both keep sixteenths of a block exact.
const uint kTriangleSteps = 240u;  // 8 bits
const uint kQuadSteps = 48u;       // 6 bits

// The tree of a translucent section parts its faces by planes. The n faces under a node have n - 1 nodes, in preorder.
// A node is an axis, a plane across it, and how many of its faces lie below that plane.
const uint kNodeAxisShift = 30u;
const uint kNodePlaneShift = 16u;  // 14 bits
const uint kNodeCountMask = 0xFFFFu;
// In place of an axis, this ends the tree. The faces are drawn as they are stored, unless the plane's bits are not 0:
// then they go by the distance of their centres, and the count is the first of those.
const uint kLeaf = 3u;
// Planes are counted in these parts of a cell, from so many cells below the origin. Centres are four times as fine,
// and take two words: x and y, then z.
const uint kPlanesPerCell = 512u;
const uint kCellsBelowOrigin = 8u;
const uint kCentresPerPlane = 4u;

// MeshStore's use of the bit that a record's `info` leaves to a store: some face overlays one of a lower pass.
const uint kOverlaysLowerPass = 0x4000u;
