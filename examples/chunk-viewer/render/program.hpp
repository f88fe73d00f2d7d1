// Compiles GLSL files into a program.
// Threads: the thread on which the context is current.
#pragma once

#include "render/gl_objects.hpp"

#include <string_view>

namespace viewer {

using Program = GlObject<GlKind::Program>;

/// A shader of render/shaders with its includes pasted in by the build, or nothing for an unknown name.
std::string_view renderShader(std::string_view fileName);

/// Give `compute`, or `vertex` with or without `fragment`. Each is a file name. A file opens with its `#version` line.
struct ProgramDesc {
    std::string_view vertex = {};
    std::string_view fragment = {};
    std::string_view compute = {};
    std::string_view defines = {};         ///< Text for the top of every stage.
    std::string_view vertexPreamble = {};  ///< Such as Terrain::vertexGlsl().
    std::string_view (*files)(std::string_view fileName) = renderShader;
};

/// Throws std::runtime_error with the driver's log, in which errors have their real file and line.
Program makeProgram(const ProgramDesc& desc);

}  // namespace viewer
