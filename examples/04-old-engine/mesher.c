#include "mesher.h"

#include <example_support.h>

static const float kColours[][3] = {
    [kGrass] = {0.36F, 0.62F, 0.26F}, [kSand] = {0.86F, 0.8F, 0.58F},  [kStone] = {0.55F, 0.53F, 0.5F},
    [kBrick] = {0.75F, 0.3F, 0.22F},  [kPlant] = {0.16F, 0.42F, 0.1F}, [kWater] = {0.12F, 0.34F, 0.72F}};

/* A column and the blocks around it, by X, Z and Y. */
typedef Block Neighbourhood[kColumnSide + 2][kColumnSide + 2][kWorldHeight];

/* A parallelogram, relative to its block's centre. Its front is the side from which `v` is anticlockwise of `u`. */
typedef struct Face {
    float corner[3];
    float u[3];
    float v[3];
    float light;
} Face;

static void addFace(ColumnMesh* mesh, int layer, const int at[3], Block block, const Face* face) {
    static const float kUvs[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    if (mesh->counts[layer] + 6 > kMaxLayerVertices) exampleStop("a column has too many faces");
    const float light = face->light * (0.9F + 0.1F * (float)(worldHash(at[0], at[1], at[2]) % 16) / 15);
    for (int i = 0; i < 6; ++i) {
        Vertex* vertex = &mesh->vertices[layer][mesh->counts[layer]++];
        vertex->uv[0] = kUvs[i][0];
        vertex->uv[1] = kUvs[i][1];
        for (int axis = 0; axis < 3; ++axis) {
            const float offset = face->corner[axis] + kUvs[i][0] * face->u[axis] + kUvs[i][1] * face->v[axis];
            vertex->position[axis] = (float)at[axis] + offset;
            vertex->colour[axis] = kColours[block][axis] * light;
        }
    }
}

/* The side of a block that `sign` times axis number `axis` points to. */
static Face sideOfBlock(int axis, int sign) {
    static const float kLight[3] = {0.75F, 1.0F, 0.6F};
    Face face = {.corner = {-0.5F, -0.5F, -0.5F}, .light = kLight[axis]};
    face.corner[axis] = 0.5F * (float)sign;
    face.u[(axis + (sign > 0 ? 1 : 2)) % 3] = 1;
    face.v[(axis + (sign > 0 ? 2 : 1)) % 3] = 1;
    return face;
}

static int isSolid(Block block) {
    return block != kAir && block != kPlant && block != kWater;
}

/* `cell` counts from the column's corner. Under the world is stone, and over it air. */
static Block blockBeside(Neighbourhood blocks, const int cell[3], int axis, int sign) {
    int next[3] = {cell[0], cell[1], cell[2]};
    next[axis] += sign;
    if (next[1] < 0) return kStone;
    return next[1] < kWorldHeight ? blocks[next[0] + 1][next[2] + 1][next[1]] : kAir;
}

static void addBlock(ColumnMesh* mesh, Neighbourhood blocks, const int cell[3]) {
    static const Face kCross[2] = {{{-0.4F, -0.5F, -0.4F}, {0.8F, 0, 0.8F}, {0, 1, 0}, 1.0F},
                                   {{-0.4F, -0.5F, 0.4F}, {0.8F, 0, -0.8F}, {0, 1, 0}, 0.85F}};
    const Block block = blocks[cell[0] + 1][cell[2] + 1][cell[1]];
    const int at[3] = {mesh->x * kColumnSide + cell[0], cell[1], mesh->z * kColumnSide + cell[2]};
    if (block == kPlant) {
        for (int i = 0; i < 2; ++i) addFace(mesh, kPlantLayer, at, block, &kCross[i]);
    } else if (block == kWater) {
        const Face surface = sideOfBlock(1, 1);
        if (blockBeside(blocks, cell, 1, 1) == kAir) addFace(mesh, kWaterLayer, at, block, &surface);
    } else if (isSolid(block)) {
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const int sign = side % 2 * 2 - 1;
            if (isSolid(blockBeside(blocks, cell, axis, sign))) continue;
            const Face face = sideOfBlock(axis, sign);
            addFace(mesh, kSolidLayer, at, block, &face);
        }
    }
}

void meshColumn(const World* world, int columnX, int columnZ, ColumnMesh* mesh) {
    static Neighbourhood blocks;
    for (int x = -1; x <= kColumnSide; ++x) {
        for (int z = -1; z <= kColumnSide; ++z) {
            worldStack(world, columnX * kColumnSide + x, columnZ * kColumnSide + z, blocks[x + 1][z + 1]);
        }
    }

    mesh->x = columnX;
    mesh->z = columnZ;
    for (int layer = 0; layer < kLayerCount; ++layer) mesh->counts[layer] = 0;
    for (int x = 0; x < kColumnSide; ++x) {
        for (int z = 0; z < kColumnSide; ++z) {
            for (int y = 0; y < kWorldHeight; ++y) addBlock(mesh, blocks, (const int[]){x, y, z});
        }
    }
}
