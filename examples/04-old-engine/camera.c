#include "camera.h"

#include <math.h>

#include "mesher.h"

static const float kNear = 0.125F;
static const float kFar = 256.0F;

void cameraMatrix(const float eye[3], float yaw, float pitch, float aspect, float clipFromWorld[16]) {
    const float right[3] = {cosf(yaw), 0, sinf(yaw)};
    const float up[3] = {-sinf(yaw) * sinf(pitch), cosf(pitch), cosf(yaw) * sinf(pitch)};
    const float ahead[3] = {sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)};
    float* translation = &clipFromWorld[12];
    for (int row = 0; row < 4; ++row) translation[row] = row == 2 ? -2 * kFar * kNear / (kFar - kNear) : 0;
    for (int axis = 0; axis < 3; ++axis) {
        float* column = &clipFromWorld[4 * axis];
        column[0] = right[axis];
        column[1] = up[axis] * aspect;
        column[2] = ahead[axis] * (kFar + kNear) / (kFar - kNear);
        column[3] = ahead[axis];
        for (int row = 0; row < 4; ++row) translation[row] -= column[row] * eye[axis];
    }
}

int cameraSeesColumn(const float clipFromWorld[16], int columnX, int columnZ) {
    const float min[3] = {(float)(columnX * kColumnSide) - 0.5F, -0.5F, (float)(columnZ * kColumnSide) - 0.5F};
    const float size[3] = {kColumnSide, kWorldHeight, kColumnSide};
    for (int plane = 0; plane < 6; ++plane) {
        const int row = plane / 2;
        const float sign = plane % 2 ? 1.0F : -1.0F;
        float furthestInside = clipFromWorld[15] + sign * clipFromWorld[12 + row];
        for (int axis = 0; axis < 3; ++axis) {
            const float normal = clipFromWorld[4 * axis + 3] + sign * clipFromWorld[4 * axis + row];
            furthestInside += normal * (normal > 0 ? min[axis] + size[axis] : min[axis]);
        }
        if (furthestInside < 0) return 0;
    }
    return 1;
}
