// Finds the places that camera paths run through. A track is a closed loop of poses, one a frame, in blocks
// from (anchor.x, 0, anchor.y), where `anchor` is the corner of a section. Nothing here depends on what is loaded.
#pragma once

#include "scene/pose.hpp"
#include "world/world.hpp"

#include <glm/vec2.hpp>

#include <numbers>
#include <vector>

namespace viewer {

inline constexpr double kStepBlocks = 0.1;
inline constexpr int kFramesPerTurn = 720;  ///< Half a degree a frame.
inline constexpr double kTurnRadians = 2.0 * std::numbers::pi / kFramesPerTurn;
inline constexpr double kEyeBlocks = 1.62;

using Track = std::vector<Pose>;

/// The level circle that an eye follows when it steps ahead and turns right each frame.
Track circleFrom(const Pose& first);

/// The circle near `anchor`, `heightBlocks` above the surface, whose worst view in the first 244 frames is the best.
Track findOpenTrack(const World& world, const glm::ivec2& anchor, double heightBlocks, double pitchRadians,
                    unsigned threads);

/// There and back through the roomiest underground air near `anchor`. Without any, a circle inside the rock.
Track findCaveTrack(const World& world, const glm::ivec2& anchor, unsigned threads);

}  // namespace viewer
