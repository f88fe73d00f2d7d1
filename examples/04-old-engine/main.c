/* A small, old-fashioned engine that flies over its world, streaming columns and editing blocks. Its renderer is here
 * twice, before and after it adopted MeshStore, and each frame is drawn by both and compared.
 *
 * With --old-driver, GL seems to have no compute shaders, and the second renderer must fall back on its own drawing. */
#include <example_support.h>
#include <headless_context.h>
#include <math.h>
#include <string.h>

#include "camera.h"
#include "renderer.h"

enum { kFrames = 24 };

typedef struct Slot {
    int loaded;
    int edited;
    int x;
    int z;
} Slot;

static World world;
static Slot slots[kSlotCount];

static int columnOf(float position) {
    return (int)floorf((position + 0.5F) / kColumnSide);
}

/* The table wraps around, so that a column keeps its slot for as long as it is in range. */
static int slotOf(int x, int z) {
    const int wrappedX = (x % kSlotsPerSide + kSlotsPerSide) % kSlotsPerSide;
    const int wrappedZ = (z % kSlotsPerSide + kSlotsPerSide) % kSlotsPerSide;
    return wrappedZ * kSlotsPerSide + wrappedX;
}

static int inRange(const float eye[3], int x, int z) {
    const int dx = x - columnOf(eye[0]);
    const int dz = z - columnOf(eye[2]);
    return dx * dx + dz * dz <= kRadiusColumns * kRadiusColumns;
}

static void dropFarColumns(const float eye[3]) {
    for (int i = 0; i < kSlotCount; ++i) {
        if (!slots[i].loaded || inRange(eye, slots[i].x, slots[i].z)) continue;
        slots[i].loaded = 0;
        kRendererBefore.dropColumn(i);
        kRendererAfter.dropColumn(i);
    }
}

static void meshNearColumns(const float eye[3]) {
    static ColumnMesh mesh;
    for (int z = columnOf(eye[2]) - kRadiusColumns; z <= columnOf(eye[2]) + kRadiusColumns; ++z) {
        for (int x = columnOf(eye[0]) - kRadiusColumns; x <= columnOf(eye[0]) + kRadiusColumns; ++x) {
            const int i = slotOf(x, z);
            if (!inRange(eye, x, z) || (slots[i].loaded && !slots[i].edited)) continue;
            slots[i] = (Slot){.loaded = 1, .x = x, .z = z};
            meshColumn(&world, x, z, &mesh);
            kRendererBefore.setColumn(i, &mesh);
            kRendererAfter.setColumn(i, &mesh);
        }
    }
}

/* An edit also changes the faces of the blocks beside it, which may be in other columns. */
static void applyEdit(Edit edit) {
    if (world.editCount == kMaxEdits) exampleStop("too many edits");
    world.edits[world.editCount++] = edit;
    for (int z = edit.min[2] - 1; z <= edit.max[2] + 1; ++z) {
        for (int x = edit.min[0] - 1; x <= edit.max[0] + 1; ++x) {
            slots[slotOf(columnOf((float)x), columnOf((float)z))].edited = 1;
        }
    }
}

/* In view of the camera, digs a pit or builds a tower. */
static void play(int frame, const float eye[3], float yaw) {
    const float bearing = yaw + (frame % 4 < 2 ? 0.4F : -0.4F);
    const int x = (int)(eye[0] + 48 * sinf(bearing));
    const int z = (int)(eye[2] - 48 * cosf(bearing));
    const int ground = exampleGroundHeight(x, z);
    if (frame % 2) {
        applyEdit((Edit){{x - 3, ground - 5, z - 3}, {x + 3, kWorldHeight - 1, z + 3}, kAir});
    } else {
        applyEdit((Edit){{x - 1, ground - 3, z - 1}, {x + 1, ground + 8, z + 1}, kBrick});
    }
}

static GlFunction getProcAddressOfOldDriver(const char* name) {
    return strstr(name, "Compute") ? NULL : headlessGetProcAddress(name);
}

int main(int argc, char** argv) {
    const int oldDriver = argc == 2 && strcmp(argv[1], "--old-driver") == 0;
    if (argc > 1 && !oldDriver) exampleStop("Usage: 04-old-engine [--old-driver]");

    const HeadlessDesc window = {.width = kExampleWidth, .height = kExampleHeight, .compatibility = 1};
    HeadlessContext* context = headlessOpen(&window);
    if (!context) exampleStop("no OpenGL 4.5 compatibility context");
    const GetProcAddress getProcAddress = oldDriver ? getProcAddressOfOldDriver : headlessGetProcAddress;
    kRendererBefore.start(getProcAddress);
    kRendererAfter.start(getProcAddress);

    for (int frame = 0; frame < kFrames; ++frame) {
        float eye[3] = {-30.4F + 1.3F * (float)frame, 0, 140.3F - 3.1F * (float)frame};
        eye[1] = (float)exampleGroundHeight((int)eye[0], (int)eye[2]) + 9.6F;
        const float yaw = 0.03F * (float)frame;
        play(frame, eye, yaw);
        dropFarColumns(eye);
        meshNearColumns(eye);

        float clipFromWorld[16];
        cameraMatrix(eye, yaw, -0.3F, (float)kExampleAspect, clipFromWorld);
        exampleBeginUnculled();
        kRendererBefore.draw(clipFromWorld, kExampleWidth, kExampleHeight);
        exampleBeginCulled();
        kRendererAfter.draw(clipFromWorld, kExampleWidth, kExampleHeight);
        exampleEndFrame();
    }
    const int status =
        oldDriver ? exampleFinishWithoutCulling("04-old-engine-fallback.png") : exampleFinish("04-old-engine.png");

    kRendererAfter.stop();
    kRendererBefore.stop();
    headlessDestroy(context);
    return status;
}
