/* The engine's mesher, which knows nothing of terracull: for each column of the world, six vertices a face, in world
 * space and in no particular order. Blocks are centred on whole numbers. */
#ifndef EXAMPLES_MESHER_H
#define EXAMPLES_MESHER_H

#include "world.h"

enum { kColumnSide = 16, kMaxLayerVertices = 1 << 16 };

/* In the order of drawing. */
enum { kSolidLayer, kPlantLayer, kWaterLayer, kLayerCount };

typedef struct Vertex {
    float position[3];
    float colour[3];
    float uv[2];
} Vertex;

typedef struct ColumnMesh {
    int x; /* In columns. */
    int z;
    int counts[kLayerCount];
    Vertex vertices[kLayerCount][kMaxLayerVertices];
} ColumnMesh;

void meshColumn(const World* world, int columnX, int columnZ, ColumnMesh* mesh);

#endif
