// The window system's headers, whose macros take common words: X11's None, Always, Bool, Status and Success, and
// Windows's near, far, min, max and ERROR.
#pragma once

#ifdef _WIN32
#include <windows.h>
#include <windowsx.h>
// Under MSVC, min and max are macros too. MinGW's C++ library turns them off and cannot bear them, so it goes first.
#include <algorithm>
#include <array>
#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>
#undef min
#undef max
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#else
#include <GL/glx.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif
