#include "app/window/controls.hpp"

#include "app/option_values.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace viewer {
namespace {

constexpr double kRadiansPerPixel = glm::radians(0.15);
constexpr double kArrowRadiansPerSecond = glm::radians(90.0);
constexpr double kSteepestRadians = glm::radians(89.9);
constexpr double kSprintFactor = 5.0;
constexpr double kWheelFactor = 1.25;

void next(int& index, std::size_t count) {
    index = (index + 1) % static_cast<int>(count);
}

}  // namespace

bool Flyer::steer(const Window& window, const Input& input, double seconds) {
    const auto axis = [&](int more, int less) {
        return (window.held(more) ? 1.0 : 0.0) - (window.held(less) ? 1.0 : 0.0);
    };
    const glm::dvec2 arrows(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
    const glm::dvec2 turn = input.mousePixels * kRadiansPerPixel + arrows * kArrowRadiansPerSecond * seconds;
    pose.yawRadians += turn.x;
    pose.pitchRadians = std::clamp(pose.pitchRadians - turn.y, -kSteepestRadians, kSteepestRadians);

    blocksPerSecond = std::clamp(blocksPerSecond * std::pow(kWheelFactor, input.wheel), 1.0, 5000.0);
    const glm::dvec3 move = pose.forward() * axis(GLFW_KEY_W, GLFW_KEY_S) +
                            pose.right() * axis(GLFW_KEY_D, GLFW_KEY_A) +
                            glm::dvec3(0.0, axis(GLFW_KEY_SPACE, GLFW_KEY_LEFT_SHIFT), 0.0);
    const double speed = blocksPerSecond * (window.held(GLFW_KEY_LEFT_CONTROL) ? kSprintFactor : 1.0);
    const glm::dvec3 eye = pose.eye + move * speed * seconds;
    if (withinWorld(eye)) pose.eye = eye;
    return turn != glm::dvec2(0.0) || move != glm::dvec3(0.0);
}

void applyKeys(Window& window, const Input& input, Switches& switches) {
    for (const int key : input.keys) {
        if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + static_cast<int>(kPlaceableBlocks.size())) {
            switches.block = key - GLFW_KEY_1;
        }
        switch (key) {
            case GLFW_KEY_C: next(switches.strategy, kLiveStrategies.size()); break;
            case GLFW_KEY_R: next(switches.path, kPathNames.size()); break;
            case GLFW_KEY_V: next(switches.shading, kShadingNames.size()); break;
            case GLFW_KEY_F: switches.frozen = !switches.frozen; break;
            case GLFW_KEY_L: switches.shadows = !switches.shadows; break;
            case GLFW_KEY_B: switches.savedLight = !switches.savedLight; break;
            case GLFW_KEY_P: switches.pyramid = !switches.pyramid; break;
            case GLFW_KEY_LEFT_BRACKET: switches.pyramidLevel = std::max(switches.pyramidLevel - 1, 0); break;
            case GLFW_KEY_RIGHT_BRACKET: next(switches.pyramidLevel, kPyramidLevels); break;
            case GLFW_KEY_TAB: switches.panel = !switches.panel; break;
            case GLFW_KEY_H:
            case GLFW_KEY_F1: switches.help = !switches.help; break;
            case GLFW_KEY_F2: switches.screenshot = true; break;
            case GLFW_KEY_F10: window.close(); break;
            default: break;
        }
    }
}

}  // namespace viewer
