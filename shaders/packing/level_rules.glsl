// The choice of levels, in whole numbers, so that the culling shaders, a host's vertex shader and the CPU agree on it.
// This file is both GLSL and C++.

// Along one axis: the square of the distance, in cells, from the eye's block to a section that starts at `origin`.
TC_INLINE uint tcCellDistanceSquared(int eyeBlock, int origin, int sizeBlocks, uint level) {
    int gap = max(max(origin - eyeBlock - 1, eyeBlock - origin - sizeBlocks), 0);
    uint cells = min(uint(gap) >> level, 32767u);
    return cells * cells;
}

// Whether cells of `level` in this box would be too large on screen. If true of a box, it is true of all above it.
TC_INLINE bool tcWantsFiner(ivec3 eyeBlock, uint reachSquared, uint lowestRefined, ivec3 origin, int sizeBlocks,
                            uint level) {
    uint squared = tcCellDistanceSquared(eyeBlock.x, origin.x, sizeBlocks, level) +
                   tcCellDistanceSquared(eyeBlock.y, origin.y, sizeBlocks, level) +
                   tcCellDistanceSquared(eyeBlock.z, origin.z, sizeBlocks, level);
    return level >= lowestRefined && squared < reachSquared;
}
