/* The engine's one matrix, and its own frustum test. */
#ifndef EXAMPLES_CAMERA_H
#define EXAMPLES_CAMERA_H

/* A camera at `eye`, turned `yaw` radians from -Z toward +X and then `pitch` up, that sees 90 degrees from side to
 * side. */
void cameraMatrix(const float eye[3], float yaw, float pitch, float aspect, float clipFromWorld[16]);

int cameraSeesColumn(const float clipFromWorld[16], int columnX, int columnZ);

#endif
