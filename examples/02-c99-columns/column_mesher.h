/* The mesher that this host had before it met terracull, and keeps: one list of triangles for each column of the
 * world, in world space, without indices and in no particular order. */
#ifndef EXAMPLES_COLUMN_MESHER_H
#define EXAMPLES_COLUMN_MESHER_H

#include <stdint.h>

enum { kColumnSide = 16, kColumnHeight = 64 };
enum { kMaxColumnVertices = kColumnSide * kColumnSide * (1 + 2 * kColumnHeight) * 6 };

typedef struct Vertex {
    float position[3];
    float light;
} Vertex;

/* Returns how many vertices it wrote. */
uint32_t meshColumn(int columnX, int columnZ, Vertex* vertices);

#endif
