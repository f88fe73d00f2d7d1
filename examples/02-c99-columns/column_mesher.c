#include "column_mesher.h"

#include <example_support.h>

/* Two triangles, anticlockwise from outside, on the side of `block` that `sign` times axis number `axis` points to. */
static Vertex* addFace(Vertex* out, const int block[3], int axis, int sign) {
    static const int kCorners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static const float kLight[3] = {0.75F, 1.0F, 0.55F};
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (int i = 0; i < 6; ++i, ++out) {
        const int* corner = kCorners[sign > 0 ? i : 5 - i];
        out->position[axis] = (float)(block[axis] + (sign > 0));
        out->position[u] = (float)(block[u] + corner[0]);
        out->position[v] = (float)(block[v] + corner[1]);
        out->light = kLight[axis];
    }
    return out;
}

/* The step between the ground at (x, z) and the next along axis 0 or 2, whichever is higher. So at a column's far edge,
 * some faces are those of the next column's blocks. */
static Vertex* addWall(Vertex* out, int x, int z, int axis) {
    const int nextX = x + (axis == 0);
    const int nextZ = z + (axis == 2);
    const int height = exampleGroundHeight(x, z);
    const int nextHeight = exampleGroundHeight(nextX, nextZ);
    for (int y = nextHeight; y < height; ++y) out = addFace(out, (const int[]){x, y, z}, axis, 1);
    for (int y = height; y < nextHeight; ++y) out = addFace(out, (const int[]){nextX, y, nextZ}, axis, -1);
    return out;
}

uint32_t meshColumn(int columnX, int columnZ, Vertex* vertices) {
    Vertex* out = vertices;
    for (int i = 0; i < kColumnSide * kColumnSide; ++i) {
        const int x = columnX * kColumnSide + i % kColumnSide;
        const int z = columnZ * kColumnSide + i / kColumnSide;
        const int height = exampleGroundHeight(x, z);
        out = addFace(out, (const int[]){x, height - 1, z}, 1, 1);
        out = addWall(out, x, z, 0);
        out = addWall(out, x, z, 2);
    }
    return (uint32_t)(out - vertices);
}
