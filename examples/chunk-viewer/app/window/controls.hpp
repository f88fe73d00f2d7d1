// What the keys and the mouse do. docs/viewer.md and kKeyHelp list them.
#pragma once

#include "app/window/switches.hpp"
#include "app/window/window.hpp"
#include "scene/pose.hpp"

namespace viewer {

inline constexpr const char* kKeyHelp = R"(W A S D       Fly
Space, Shift  Up, down
Ctrl, wheel   Faster; set the speed
Click, Esc    Capture, free the mouse
Mouse, arrows Look
Left, right   Break, place a block
1 to 6        The block to place
F             Freeze the culling camera
C             Next culling strategy
R             Next render path
V             Next colouring
L             Sun shadows
B             Light; off to see caves
P, [ ]        Depth pyramid, its level
F2            Screenshot
Tab           Panel
H, F1         This help
F10           Quit)";

struct Flyer {
    Pose pose;
    double blocksPerSecond = 20.0;

    /// Whether the user moved or turned it.
    bool steer(const Window& window, const Input& input, double seconds);
};

void applyKeys(Window& window, const Input& input, Switches& switches);

}  // namespace viewer
