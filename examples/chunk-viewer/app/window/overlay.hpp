// What the window shows beside the terrain. The build chooses one of two: a Dear ImGui panel, or without that library
// a line in the title bar. The keys work the same with either.
#pragma once

#include "app/window/switches.hpp"

struct GLFWwindow;

namespace viewer::overlay {

/// Once the window's context is current and its callbacks are set.
void open(GLFWwindow* window);
void close();

/// Whether the user is typing into it, or pointing at it, so that the input is not for the camera.
bool wantsKeys();
bool wantsMouse();
void ignoreMouse(bool ignore);

/// Draws over the window's framebuffer, and changes `switches` as the user asks.
void draw(GLFWwindow* window, Switches& switches, const Readings& readings);

}  // namespace viewer::overlay
