// The bits of a quad's geometry word and of a cluster's box. This file is both GLSL and C++.

const uint kQuadCellBits = 4u;  // x, y and z, from bit 0 up
const uint kQuadWidthShift = 12u;      // width - 1, 4 bits
const uint kQuadHeightShift = 16u;     // height - 1, 4 bits
const uint kQuadOcclusionShift = 20u;  // 2 bits a corner
const uint kQuadShapeShift = 12u;      // 16 bits, in place of the three fields above
const uint kQuadFacingShift = 28u;     // 3 bits
const uint kQuadDoubleSidedShift = 31u;
const uint kUnassigned = 6u;

// A cluster's box is its lowest cell, then its highest, each packed as a quad's cell is.
const uint kClusterMaxShift = 12u;
const uint kClusterHasShapesShift = 24u;
const uint kClusterFacingsShift = 25u;  // 7 bits, added on upload
const uint kQuadsPerCluster = 16u;
