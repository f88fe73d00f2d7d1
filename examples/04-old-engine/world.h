/* The engine's blocks: endless hills with lakes and plants, and the player's edits on top. */
#ifndef EXAMPLES_WORLD_H
#define EXAMPLES_WORLD_H

enum { kWorldHeight = 64, kMaxEdits = 64 };

typedef enum Block { kAir, kGrass, kSand, kStone, kBrick, kPlant, kWater } Block;

/* A box of one block, both corners included. */
typedef struct Edit {
    int min[3];
    int max[3];
    Block block;
} Edit;

typedef struct World {
    Edit edits[kMaxEdits];
    int editCount;
} World;

/* Writes the blocks at (x, z), from the bottom up. */
void worldStack(const World* world, int x, int z, Block blocks[kWorldHeight]);

/* Looks random, and depends on the place alone. */
unsigned worldHash(int x, int y, int z);

#endif
