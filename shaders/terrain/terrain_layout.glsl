// This file is both GLSL and C++.

// Terrain's use of the bit that a record's `info` leaves to a store: the quads are drawn from a sorted copy.
const uint tcReordered = 0x4000u;
