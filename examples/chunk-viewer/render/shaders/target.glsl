// Reads a render target whatever its sample count: texelFetch(target, pixel, sample), where the last argument of a
// target with one sample is its level, 0.
#ifdef MULTISAMPLED
#define Target sampler2DMS
#define sampleCount(target) textureSamples(target)
#else
#define Target sampler2D
#define sampleCount(target) 1
#endif
