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

/// A linked program, and the names by which C++ hands it buffers and values.
class Program {
public:
    struct Input {
        std::string name;
        GLint place;  ///< A storage block's binding, or a uniform's location.
    };

    Program() = default;
    /// Each source is a whole shader from cmake/glsl.cmake, whose file name tells its stage. `defines` go after the
    /// #version line. Throws ShaderFailed, with the real files and lines in the driver's log.
    Program(const Device& gl, std::initializer_list<std::string_view> sources, std::string_view defines = {});

    [[nodiscard]] GlName name() const { return object_.name(); }
    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] std::span<const Input> storageBlocks() const { return storageBlocks_; }
    /// Those of type uint outside any block.
    [[nodiscard]] std::span<const Input> parameters() const { return parameters_; }
    explicit operator bool() const { return static_cast<bool>(object_); }

private:
    Object<&GladGLContext::DeleteProgram> object_;
    std::string label_;
    std::vector<Input> storageBlocks_;
    std::vector<Input> parameters_;
};

}  // namespace terracull::detail
