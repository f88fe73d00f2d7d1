#include "app/window/controls.hpp"
#include "app/window/overlay.hpp"
#include "scene/log.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace viewer::overlay {

void open(GLFWwindow* /*window*/) {
    logger().info("This build has no Dear ImGui, so the title bar stands in for the panel, and H prints the keys here");
}

void close() {}

bool wantsKeys() {
    return false;
}

bool wantsMouse() {
    return false;
}

void ignoreMouse(bool /*ignore*/) {}

void draw(GLFWwindow* window, Switches& switches, const Readings& readings) {
    if (std::exchange(switches.help, false)) logger().info("{}", kKeyHelp);
    const std::string title =
        fmt::format("chunk-viewer | {:.0f} ms | {}, {}, {}{}{} | {} | {}", readings.frameMs.back(),
                    kLiveStrategies[switches.strategy], kPathNames[switches.path], kShadingNames[switches.shading],
                    switches.savedLight ? "" : ", light off", switches.frozen ? ", frozen" : "",
                    kPlaceableBlocks[switches.block], readings.message);
    glfwSetWindowTitle(window, title.c_str());
}

}  // namespace viewer::overlay
