// Choices that the GPU and the CPU's unculled reference must make alike, so they use whole numbers alone.
// This file is both GLSL and C++.

#include "level_rules.glsl"

TC_INLINE ivec3 floorDivide(ivec3 value, ivec3 divisor) {
    ivec3 negative = value >> 31;
    return (value ^ negative) / divisor ^ negative;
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
