// This file is both GLSL and C++.

// Terrain's use of the bits that a record's `info` leaves to a store.
const uint tcCutout = 0x80u;
const uint tcReordered = 0x4000u;  // The quads are drawn from a sorted copy.
const uint tcShaded = 0x8000u;

// The tables are one array of uvec4: a head, the shapes, with levels a word of sides for each slot, and then a heap.
//
// The head is where the heap starts, where in it the directory does, how many slots that has, and where the sides start.
// A shape is its first, second, fourth and third corner, and then the uv of each in order, as floats.
// The directory has an element for each slot: where in the heap its layer's corner shades, its layer's shades and its
// section's words start, and how many words there are.
const uint tcFirstShape = 1u;
const uint tcElementsPerShape = 3u;
// A shape's corner is three fields of 10 bits, which count from a cell below its own.
const uint tcShapeSteps = 256u;

// A word of sides has these bits for each facing. The first four tell of the section of the same level across that side,
// and are 0 unless it is resident, waits for no ancestor and cannot be hidden by the host.
const uint tcSideCovered = 1u;  // It is solid in front of every wall.
const uint tcSideAgrees = 2u;   // It is also open in front of every other face.
const uint tcSideHasParent = 4u;
const uint tcSideHasAllChildren = 8u;
const uint tcSideCoveredByFiner = 16u;  // Its children are solid in front of every wall.
const uint tcBitsPerSide = 5u;
const uint tcWallsAreMarked = 0x40000000u;  // The mesher made the section.

// What a wall's geometry gains in a page. One corner enclosed and the rest open is an occlusion that the mesher never
// makes, and a lowered side has a bit to spare in its facing.
const uint tcWallMark = 0x300000u;
const uint tcLoweredWallMark = 0x8000u;

// Of TcView.flags, in a draw alone: nothing tells which neighbours are drawn.
const uint tcHostChoosesSections = 0x80000000u;
