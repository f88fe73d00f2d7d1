#include "world.h"

#include <example_support.h>

enum { kWaterLevel = 22, kBlocksPerPlant = 7 };

unsigned worldHash(int x, int y, int z) {
    const unsigned mixed = (unsigned)x * 73856093U ^ (unsigned)y * 19349663U ^ (unsigned)z * 83492791U;
    return (mixed ^ mixed >> 13) * 2654435761U >> 16;
}

static Block naturalBlock(int x, int y, int z, int ground) {
    const int beach = ground <= kWaterLevel + 1;
    if (y < ground - 1) return kStone;
    if (y < ground) return beach ? kSand : kGrass;
    if (y < kWaterLevel) return kWater;
    return y == ground && !beach && worldHash(x, y, z) % kBlocksPerPlant == 0 ? kPlant : kAir;
}

void worldStack(const World* world, int x, int z, Block blocks[kWorldHeight]) {
    const int ground = exampleGroundHeight(x, z);
    for (int y = 0; y < kWorldHeight; ++y) blocks[y] = naturalBlock(x, y, z, ground);

    for (int i = 0; i < world->editCount; ++i) {
        const Edit* edit = &world->edits[i];
        if (x < edit->min[0] || x > edit->max[0] || z < edit->min[2] || z > edit->max[2]) continue;
        for (int y = 0; y < kWorldHeight; ++y) {
            const int flooded = edit->block == kAir && y < kWaterLevel;
            if (y >= edit->min[1] && y <= edit->max[1]) blocks[y] = flooded ? kWater : edit->block;
        }
    }
}
