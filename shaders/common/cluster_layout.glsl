// The word that describes a cluster. This file is both GLSL and C++.

const uint kFacesPerCluster = 16u;

// Its box is its lowest cell, then its highest, each as x, y and z.
const uint kClusterCellBits = 4u;
const uint kClusterMaxShift = 12u;
const uint kClusterHasShapesShift = 24u;  // For hosts.
const uint kClusterLooseShift = 24u;      // In its place on the GPU: a face of it moves, or leaves its cell.
const uint kClusterFacingsShift = 25u;    // 7 bits, added on upload
