// The bits of a quad's geometry word. This file is both GLSL and C++.

const uint tcQuadCellBits = 4u;         // x, y and z, from bit 0 up
const uint tcQuadWidthShift = 12u;      // width - 1, 4 bits
const uint tcQuadHeightShift = 16u;     // height - 1, 4 bits
const uint tcQuadOcclusionShift = 20u;  // 2 bits a corner
const uint tcQuadShapeShift = 12u;      // 16 bits, in place of the three fields above
const uint tcQuadFacingShift = 28u;     // 3 bits
const uint tcQuadDoubleSidedShift = 31u;
