// Choices that the GPU and the CPU's unculled reference must make alike, so they use whole numbers alone.
// This file is both GLSL and C++.

TC_INLINE ivec3 floorDivide(ivec3 value, ivec3 divisor) {
    ivec3 negative = value >> 31;
    return (value ^ negative) / divisor ^ negative;
}

// Along one axis: the square of the distance, in cells, from the eye's block to a section that starts at `origin`.
TC_INLINE uint cellDistanceSquared(int eyeBlock, int origin, int sizeBlocks, uint level) {
    int gap = max(max(origin - eyeBlock - 1, eyeBlock - origin - sizeBlocks), 0);
    uint cells = min(uint(gap) >> level, 32767u);
    return cells * cells;
}

// Whether cells of `level` in this box would be too large on screen. If true of a box, it is true of all above it.
TC_INLINE bool wantsFiner(ivec3 eyeBlock, uint reachSquared, uint lowestRefined, ivec3 origin, int sizeBlocks,
                          uint level) {
    uint squared = cellDistanceSquared(eyeBlock.x, origin.x, sizeBlocks, level) +
                   cellDistanceSquared(eyeBlock.y, origin.y, sizeBlocks, level) +
                   cellDistanceSquared(eyeBlock.z, origin.z, sizeBlocks, level);
    return level >= lowestRefined && squared < reachSquared;
}

const int kOrderBits = 7;

// Along one axis: the low bits of a cell's place in a front-to-back walk of the binary tree of cells, every third bit.
TC_INLINE uint walkBits(int cell, int eyeCell) {
    if (cell == eyeCell) return 0u;
    uint parting = 1u << min(findMSB(uint(cell ^ eyeCell)), kOrderBits);
    uint place = (uint(cell > eyeCell ? cell : ~cell) & (parting - 1u)) | parting;
    uint spread = 0u;
    for (int bit = 0; bit < kOrderBits; ++bit) spread |= ((place >> bit) & 1u) << (3 * bit);
    return spread;
}

// Sorted ascending, this draws cells back to front, even cells of mixed levels: an octree walk within cubes of 128
// cells, and Manhattan distance between those.
TC_INLINE uint backToFrontKey(ivec3 cell, ivec3 eyeCell) {
    ivec3 cubes = abs((cell >> kOrderBits) - (eyeCell >> kOrderBits));
    uint manhattan = min(uint(cubes.x + cubes.y + cubes.z), 2047u);
    return ~(manhattan << (3 * kOrderBits) | walkBits(cell.y, eyeCell.y) << 2 | walkBits(cell.x, eyeCell.x) << 1 |
             walkBits(cell.z, eyeCell.z));
}

// Where the chunks on both sides of a border may have faces on it, each cell is sorted as three along each axis: its
// low side, its inside and its high side.
const int kCellParts = 3;
