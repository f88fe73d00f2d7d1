/* What the numbered examples share and no host would copy: a landscape, shader loading, and the comparison of each
 * culled frame with an unculled one. It needs a current headless context; the example may have any loader. */
#ifndef EXAMPLES_EXAMPLE_SUPPORT_H
#define EXAMPLES_EXAMPLE_SUPPORT_H

#ifdef __cplusplus
extern "C" {
#endif

enum { kExampleWidth = 640, kExampleHeight = 360, kExampleFrames = 6 };
static const double kExampleAspect = (double)kExampleWidth / (int)kExampleHeight;

/* Blocks below this height, which is 1 to 63, are ground. */
int exampleGroundHeight(int x, int z);

/* Prints the message and exits with a failure. */
void exampleStop(const char* message);

/* Links two shader files. `snippet` is pasted after the vertex shader's #version line. Exits if it fails. */
unsigned exampleProgram(const char* vertexPath, const char* snippet, const char* fragmentPath);

/* Each frame is drawn twice into the bound framebuffer: after exampleBeginUnculled(), then after exampleBeginCulled().
 * Both clear it. exampleEndFrame() compares the depth of every sample. */
void exampleBeginUnculled(void);
void exampleBeginCulled(void);
void exampleEndFrame(void);

/* Prints the totals, saves the last frame and returns an exit status: 0 if something was drawn, no sample differed,
 * culling saved triangles and GL raised no error. */
int exampleFinish(const char* pngPath);
/* The same for a host that has fallen back to its own drawing, and so must draw as many triangles both ways. */
int exampleFinishWithoutCulling(const char* pngPath);

#ifdef __cplusplus
}
#endif

#endif
