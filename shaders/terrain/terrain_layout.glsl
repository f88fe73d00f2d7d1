// This file is both GLSL and C++.

// Terrain's use of the bits that a record's `info` leaves to a store.
const uint tcCutout = 0x80u;
const uint tcReordered = 0x4000u;  // The quads are drawn from a sorted copy.
const uint tcShaded = 0x8000u;

// The tables are one array of uvec4: a head, the shapes, and then a heap.
//
// The head is where the heap starts, where in it the directory does, and how many slots that has.
// A shape is its first, second, fourth and third corner, and then the uv of each in order, as floats.
// The directory has an element for each slot: where in the heap its layer's corner shades, its layer's shades and its
// section's words start, and how many words there are.
const uint tcFirstShape = 1u;
const uint tcElementsPerShape = 3u;
// A shape's corner is three fields of 10 bits, which count from a cell below its own.
const uint tcShapeSteps = 256u;
