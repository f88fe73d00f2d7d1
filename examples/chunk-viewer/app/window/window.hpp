#pragma once

#include "app/window/switches.hpp"

#include <terracull/context.hpp>

#include <glm/vec2.hpp>

#include <vector>

struct GLFWwindow;

namespace viewer {

/// GLFW's connection to the display, if there is one.
class Display {
public:
    Display();
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    [[nodiscard]] bool present() const { return present_; }

private:
    bool present_ = false;
};

/// What the user did since the last frame. Presses are queued, so none is lost when frames are slow.
struct Input {
    std::vector<int> keys;    ///< GLFW_KEY_*
    std::vector<int> clicks;  ///< GLFW_MOUSE_BUTTON_*, while the mouse is captured.
    glm::dvec2 mousePixels{0.0};
    double wheel = 0.0;
};

/// A window with a current context, the global GL functions and an overlay. A click outside the panel captures the
/// mouse, and Escape frees it.
class Window {
public:
    /// It is made smaller if the screen is. Throws NoGlError.
    Window(const Display& display, glm::ivec2 size, bool compatibility);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] static terracull::GlLoader loader();
    [[nodiscard]] bool open() const;
    void close();
    [[nodiscard]] glm::ivec2 sizePixels() const;
    [[nodiscard]] bool captured() const;
    /// Whether a key is down, or has been since the last time of asking.
    [[nodiscard]] bool held(int key) const;

    /// It waits while the window is minimised.
    Input beginFrame();
    /// Draws the overlay over the window's framebuffer and shows it.
    void endFrame(Switches& switches, const Readings& readings);

private:
    void listen();
    void capture(bool on);

    GLFWwindow* window_ = nullptr;
    Input input_;
    glm::dvec2 cursor_{0.0};
    bool entered_ = false;
};

}  // namespace viewer
