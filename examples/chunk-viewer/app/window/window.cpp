#include "app/window/window.hpp"

#include "app/window/overlay.hpp"
#include "scene/headless_scene.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <glm/common.hpp>

#include <utility>

namespace viewer {
namespace {

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Display::Display() : present_(glfwInit() == GLFW_TRUE) {}

Display::~Display() {
    glfwTerminate();
}

Window::Window(const Display& /*display*/, glm::ivec2 size, bool compatibility) {
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 screen(0);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
        if (screen.x > 0 && screen.y > 0) size = glm::min(size, screen);
    }
    glfwWindowHint(GLFW_OPENGL_PROFILE, compatibility ? GLFW_OPENGL_COMPAT_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    // The renderer has a depth buffer of its own.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    for (int minor = 6; minor >= 5 && window_ == nullptr; --minor) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        window_ = glfwCreateWindow(size.x, size.y, "chunk-viewer", nullptr, nullptr);
    }
    if (window_ == nullptr) {
        const char* cause = nullptr;
        glfwGetError(&cause);
        throw NoGlError(std::string("the display offers no OpenGL 4.5 ") + (compatibility ? "compatibility" : "core") +
                        " context: " + (cause ? cause : "unknown"));
    }
    glfwMakeContextCurrent(window_);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(1);
    listen();
    overlay::open(window_);
}

Window::~Window() {
    overlay::close();
    glfwDestroyWindow(window_);
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetInputMode(window_, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*code*/, int action, int /*modifiers*/) {
        if (action != GLFW_PRESS || overlay::wantsKeys()) return;
        if (key == GLFW_KEY_ESCAPE) owner(window).capture(false);
        owner(window).input_.keys.push_back(key);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        if (action != GLFW_PRESS) return;
        if (owner(window).captured()) {
            owner(window).input_.clicks.push_back(button);
        } else if (!overlay::wantsMouse()) {
            owner(window).capture(true);
        }
    });
    // Capturing the mouse makes it enter the window anew, at the centre. That jump is not the user's.
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int /*entered*/) { owner(window).entered_ = true; });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        Window& self = owner(window);
        const glm::dvec2 last = std::exchange(self.cursor_, {x, y});
        if (!std::exchange(self.entered_, false) && self.captured()) self.input_.mousePixels += self.cursor_ - last;
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
        if (!overlay::wantsMouse()) owner(window).input_.wheel += y;
    });
}

void Window::capture(bool on) {
    glfwSetInputMode(window_, GLFW_CURSOR, on ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(window_, &cursor_.x, &cursor_.y);
    overlay::ignoreMouse(on);
}

terracull::GlLoader Window::loader() {
    return glfwGetProcAddress;
}

bool Window::open() const {
    return glfwWindowShouldClose(window_) == GLFW_FALSE;
}

void Window::close() {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

glm::ivec2 Window::sizePixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

bool Window::captured() const {
    return glfwGetInputMode(window_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

bool Window::held(int key) const {
    return glfwGetKey(window_, key) == GLFW_PRESS;
}

Input Window::beginFrame() {
    glfwPollEvents();
    while (open() && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) glfwWaitEvents();
    entered_ = false;
    return std::exchange(input_, {});
}

void Window::endFrame(Switches& switches, const Readings& readings) {
    overlay::draw(window_, switches, readings);
    glfwSwapBuffers(window_);
}

}  // namespace viewer
