// How a store's vertex shader finds its face in a joined draw. This file is both GLSL and C++.
//
// Some drivers pay for every command that a multi-draw has room for, used or not. So a list of faces, or of spans, is
// drawn by two commands however long it is: many instances of tcFacesPerInstance faces, and one of those left over.
// A face's number is gl_VertexID / 4 + gl_InstanceID * tcFacesPerInstance.

const uint tcFacesPerInstance = 16384u;

// The base instance says what the number counts.
const uint tcJoinsList = 0x40000000u;   // Items of a face list.
const uint tcJoinsSpans = 0x20000000u;  // The faces of spans, by their running counts. Below this is the last span's index.
