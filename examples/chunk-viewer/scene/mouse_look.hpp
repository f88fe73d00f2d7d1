// How a player's hand turns the camera.
#pragma once

#include "scene/pose.hpp"

namespace viewer {

/// `first`'s direction after `frame` frames of mouse look. Every 120 frames hold ordinary turning of 1 to 3 degrees a
/// frame with changes of pitch, two flicks of 12 degrees a frame for 8 frames, and two about-faces of a single frame.
Pose mouseLook(Pose first, int frame);

}  // namespace viewer
