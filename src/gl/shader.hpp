#pragma once

#include "gl/object.hpp"

#include <string>
#include <string_view>

namespace terracull::detail {

/// An embedded file of shaders/. The build generates this function.
std::string_view shaderFile(std::string_view name);

/// That file with its includes pasted in, and `defines` put after any #version line.
std::string shaderSource(std::string_view name, std::string_view defines);

/// Throws ShaderFailed.
Program compileCompute(const Device& gl, const char* name, std::string_view defines = {});

}  // namespace terracull::detail
