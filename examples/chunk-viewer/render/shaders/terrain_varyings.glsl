// Define VARYING as `out` or `in` first. The linker drops those that a program does not read.
VARYING vec3 vPosition;
VARYING vec2 vPatternUv;
VARYING float vOcclusion;
#ifdef GAME_LOOK
VARYING vec2 vLight;  // Of the sky, and of blocks.
VARYING vec3 vTint;
#endif
flat VARYING vec3 vCorner;
flat VARYING vec3 vNormal;
flat VARYING vec4 vColour;
flat VARYING vec3 vAccent;
flat VARYING uint vLook;
flat VARYING uvec2 vQuadId;
