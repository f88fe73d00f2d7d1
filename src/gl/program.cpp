#include "gl/program.hpp"

#include "common/fail.hpp"

#include <shader_log.hpp>

#include <array>

namespace terracull::detail {
namespace {

Object<&GladGLContext::DeleteShader> compile(const Device& gl, std::string_view source, std::string_view defines) {
    const std::string_view path = glsl::pathOf(source);
    const GLenum stage = path.ends_with(".vert")   ? GL_VERTEX_SHADER
                         : path.ends_with(".frag") ? GL_FRAGMENT_SHADER
                                                   : GL_COMPUTE_SHADER;
    std::string text(source);
    text.insert(text.find('\n') + 1, concat("#define HOIST_UNIFORMS ", gl.driver.hoistUniforms, '\n', defines));
    const char* characters = text.c_str();

    Object<&GladGLContext::DeleteShader> shader(gl, gl.CreateShader(stage));
    GLint compiled = GL_FALSE;
    gl.ShaderSource(shader.name(), 1, &characters, nullptr);
    gl.CompileShader(shader.name());
    gl.GetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 4096> log{};
        gl.GetShaderInfoLog(shader.name(), log.size(), nullptr, log.data());
        fail(ErrorCode::ShaderFailed, path, " did not compile:\n", glsl::withRealPlaces(log.data(), text));
    }
    return shader;
}

std::vector<Program::Input> inputsOf(const Device& gl, GLuint program, GLenum kind) {
    GLint count = 0;
    gl.GetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    std::vector<Program::Input> inputs;
    for (GLint index = 0; index < count; ++index) {
        const auto property = [&](GLenum which) {
            GLint value = 0;
            gl.GetProgramResourceiv(program, kind, index, 1, &which, 1, nullptr, &value);
            return value;
        };
        const GLint place = property(kind == GL_UNIFORM ? GL_LOCATION : GL_BUFFER_BINDING);
        if (place < 0 || (kind == GL_UNIFORM && property(GL_TYPE) != GL_UNSIGNED_INT)) continue;
        std::array<char, 64> name{};
        gl.GetProgramResourceName(program, kind, index, name.size(), nullptr, name.data());
        inputs.push_back({name.data(), place});
    }
    return inputs;
}

}  // namespace

Program::Program(const Device& gl, std::initializer_list<std::string_view> sources, std::string_view defines)
    : object_(gl, gl.CreateProgram()), label_(glsl::pathOf(*sources.begin())) {
    for (const std::string_view source : sources) gl.AttachShader(name(), compile(gl, source, defines).name());
    GLint linked = GL_FALSE;
    gl.LinkProgram(name());
    gl.GetProgramiv(name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 4096> log{};
        gl.GetProgramInfoLog(name(), log.size(), nullptr, log.data());
        fail(ErrorCode::ShaderFailed, label_, " did not link: ", log.data());
    }
    gl.ObjectLabel(GL_PROGRAM, name(), -1, label_.c_str());
    storageBlocks_ = inputsOf(gl, name(), GL_SHADER_STORAGE_BLOCK);
    parameters_ = inputsOf(gl, name(), GL_UNIFORM);
}

}  // namespace terracull::detail
