// This file is both GLSL and C++. Constants that reach a host's vertex shader start with tc, as all else there does.

// Facings 0 to 5 are +X, +Y, +Z, -X, -Y and -Z.
const uint tcUnassigned = 6u;
