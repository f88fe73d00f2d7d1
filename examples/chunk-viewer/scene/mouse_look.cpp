#include "scene/mouse_look.hpp"

#include <algorithm>
#include <numbers>

namespace viewer {
namespace {

constexpr int kCycleFrames = 120;
constexpr int kFlickFrames = 8;

double wave(int frame, int periodFrames) {
    return std::sin(2.0 * std::numbers::pi * frame / periodFrames);
}

/// In degrees to the right, on the way into a frame of the cycle.
double turnInto(int frame) {
    if (frame == 44 || frame == 104) return 180.0;
    if (frame >= 16 && frame < 16 + kFlickFrames) return 12.0;
    if (frame >= 76 && frame < 76 + kFlickFrames) return -12.0;
    // The hand turns back twice, and for less time than it goes on, so that each cycle starts on a new bearing.
    const bool back = (frame >= 32 && frame < 44) || (frame >= 56 && frame < 76);
    return (back ? -1.0 : 1.0) * (2.0 + wave(frame, 24));
}

double turnAfter(int frames) {
    double degrees = 0.0;
    for (int frame = 1; frame <= frames; ++frame) degrees += turnInto(frame);
    return degrees;
}

}  // namespace

Pose mouseLook(Pose first, int frame) {
    constexpr double kNodDegrees = 12.0;
    const int cycles = frame / kCycleFrames;
    first.yawRadians += glm::radians(cycles * turnAfter(kCycleFrames) + turnAfter(frame % kCycleFrames));
    first.pitchRadians = std::clamp(first.pitchRadians + glm::radians(kNodDegrees) * wave(frame, 50),
                                    -std::numbers::pi / 2.0, std::numbers::pi / 2.0);
    return first;
}

}  // namespace viewer
