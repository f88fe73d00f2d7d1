/* What the engine asks of its renderer. renderer_before.c is that file as it was, and renderer_after.c is the same file
 * once it has adopted MeshStore. An engine would have one; this program links both, to compare them. */
#ifndef EXAMPLES_RENDERER_H
#define EXAMPLES_RENDERER_H

#include "mesher.h"

/* Each loaded column has a slot, a number below kSlotCount. */
enum { kRadiusColumns = 10, kSlotsPerSide = 2 * kRadiusColumns + 1, kSlotCount = kSlotsPerSide * kSlotsPerSide };

typedef void (*GlFunction)(void);
typedef GlFunction (*GetProcAddress)(const char* name);

typedef struct Renderer {
    void (*start)(GetProcAddress getProcAddress);
    void (*setColumn)(int slot, const ColumnMesh* mesh);
    void (*dropColumn)(int slot);
    void (*draw)(const float clipFromWorld[16], int width, int height);
    void (*stop)(void);
} Renderer;

extern const Renderer kRendererBefore;
extern const Renderer kRendererAfter;

#endif
