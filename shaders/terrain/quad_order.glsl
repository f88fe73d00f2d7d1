// The order of translucent quads, which the GPU and the CPU's unculled reference must find alike.
// This file is both GLSL and C++.

// A quad's place in its section in quarter cells, as bytes: y, x, z from the top. A face lies just inside its cell.
TC_INLINE uint quarterCells(uint geometry) {
    uint facing = (geometry >> tcQuadFacingShift) & 7u;
    bool loweredSide = (geometry >> 20 & 15u) == tcLoweredEscape && (geometry >> 24 & 15u) != tcLoweredEscape;
    if (facing == tcLowered) facing = loweredSide ? geometry >> tcQuadShapeShift & 15u : 1u;
    uint centre = ((geometry >> 4 & 15u) << 18 | (geometry & 15u) << 10 | (geometry >> 8 & 15u) << 2) + 0x020202u;
    uint axis = facing % 3u;
    uint nudge = axis == 1u ? 0x10000u : axis == 0u ? 0x100u : 1u;
    return facing == tcUnassigned ? centre : facing < 3u ? centre + nudge : centre - nudge;
}

// Along one axis: the quarter-cell coordinate at which a section's quads part into those before and beyond the eye.
TC_INLINE uint eyeQuarterCell(int eyeBlock, int origin, uint level) {
    return uint(clamp(4 * clamp((eyeBlock - origin) >> level, -1, 16) + 2, 0, 64));
}
