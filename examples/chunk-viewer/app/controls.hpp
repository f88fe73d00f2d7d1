// What the keys and the mouse do. docs/viewer.md and the panel's help list them.
#pragma once

#include "app/panel.hpp"
#include "app/window.hpp"
#include "scene/pose.hpp"

namespace viewer {

struct Flyer {
    Pose pose;
    double blocksPerSecond = 20.0;

    /// Whether the user moved or turned it.
    bool steer(const Window& window, const Input& input, double seconds);
};

void applyKeys(Window& window, const Input& input, Switches& switches);

}  // namespace viewer
