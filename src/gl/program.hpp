#pragma once

#include "gl/object.hpp"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace terracull::detail {

/// A file of shaders/gl or shaders/cull, with its includes pasted in. The build generates this function.
std::string_view cullShader(std::string_view path);

/// A program that is compiled when first needed, and the names by which C++ hands it buffers and values.
class Program {
public:
    struct Input {
        std::string name;
        GLint place;  ///< A storage block's binding, or a uniform's location.
    };

    struct Linked {
        GlName name = 0;
        std::vector<Input> storageBlocks;
        std::vector<Input> parameters;  ///< Uniforms of type uint outside any block.
    };

    /// Each source is a whole shader from cmake/glsl.cmake, whose file name tells its stage. `defines` go after the
    /// #version line.
    Program(const Device& gl, std::initializer_list<std::string_view> sources, std::string defines = {});

    /// Hands it to the driver, and asks nothing. A driver that compiles on threads of its own can then work on several.
    void start() const;
    /// Waits for it. Throws ShaderFailed, with the real files and lines in the driver's log.
    const Linked& linked() const;
    [[nodiscard]] const std::string& label() const { return label_; }

private:
    using Shader = Object<&GladGLContext::DeleteShader>;

    [[nodiscard]] std::string textOf(std::string_view source) const;
    [[noreturn]] void failWithLog() const;

    const Device* gl_;
    std::vector<std::string_view> sources_;
    std::string defines_;
    std::string label_;
    mutable std::vector<Shader> shaders_;  // Until it is linked.
    mutable Object<&GladGLContext::DeleteProgram> object_;
    mutable Linked linked_;
};

/// Throws ShaderFailed.
void compileTogether(std::initializer_list<const Program*> programs);

}  // namespace terracull::detail
