// What the shaders and the renderer agree on. This file is both GLSL and C++.

// Terrain borrows uniform binding 0 and storage bindings 0 to 2.
const uint kMeshCameraBinding = 0u;
const uint kFrameBinding = 1u;
const uint kLooksBinding = 3u;
const uint kLightsBinding = 4u;
const uint kTileMasksBinding = 5u;
const uint kDepthSlicesBinding = 6u;
const uint kVerdictBinding = 7u;

const uint kPatternsUnit = 0u;
const uint kNoiseUnit = 1u;
const uint kShadowUnit = 2u;
const uint kInputUnit = 3u;  // The first of the five that a full-screen pass may read.

const uint kArgumentLocation = 0u;  // A program's one plain uniform, if it has one.

const uint kPositionAttribute = 0u;
const uint kWordAttribute = 1u;

// The word of a MeshVertex.
const uint kVertexBlockMask = 0xFFFFu;
const uint kVertexOcclusionShift = 16u;  // 2 bits.
const uint kVertexDoubleSided = 0x40000u;
const uint kVertexNormalShift = 24u;  // The signs of x, y and z, 2 bits each.
const uint kVertexCornerShift = 30u;

// The data of a quad with the game's look. Its high half is the library's.
const uint kDataAppearanceMask = 0x3FFFu;
const uint kDataSways = 0x8000u;
const float kSwayBlocks = 0.1F;  // The furthest that a corner moves.

// The blue of an identity.
const uint kIdentitySolid = 0x10000u;
const uint kIdentityCutout = 0x20000u;
const uint kIdentityOptional = 0x40000u;

const uint kCascades = 3u;
const uint kTilePixels = 32u;
const uint kDepthSlices = 256u;
const uint kLightsPerWord = 32u;
const uint kGroupSide = 8u;  // Of the work groups that cover an image.

const uint kPatternPeriodBlocks = 4096u;  // Everything that depends on position repeats after this.
const uint kTimePeriodSeconds = 2048u;

// The look of a face: a layer of the pattern texture in the low bits, then flags.
const uint kLookLayerMask = 0xFFu;
const uint kLookEmissive = 0x100u;
const uint kLookWater = 0x200u;
const uint kLookGlass = 0x400u;
const uint kLookPlant = 0x800u;
const uint kLookFoliage = 0x1000u;
const uint kLookLava = 0x2000u;
