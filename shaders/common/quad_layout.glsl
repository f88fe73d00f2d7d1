// The bits of a quad's geometry word. This file is both GLSL and C++.

const uint tcQuadCellBits = 4u;         // x, y and z, from bit 0 up
const uint tcQuadWidthShift = 12u;      // width - 1, 4 bits
const uint tcQuadHeightShift = 16u;     // height - 1, 4 bits
const uint tcQuadOcclusionShift = 20u;  // 2 bits a corner
const uint tcQuadShapeShift = 12u;      // 16 bits, in place of the three fields above
const uint tcQuadFacingShift = 28u;     // 3 bits
const uint tcQuadDoubleSidedShift = 31u;

// A lowered face has this in place of its facing, and four fields of 4 bits in place of a shape. From the lowest:
//   a sloped top:  each corner's lowering
//   a level top:   width - 1, height - 1, its lowering, tcLoweredEscape
//   a side:        its facing, the lowering at its low end along X or Z, tcLoweredEscape, that at its high end
const uint tcLowered = 7u;
const uint tcLoweredEscape = 15u;
