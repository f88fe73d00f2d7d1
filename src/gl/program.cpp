#include "gl/program.hpp"

#include "common/fail.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace terracull::detail {
namespace {

constexpr std::string_view kMark = "//line ";

/// The path in the first of a source's marks, which is its own.
std::string_view pathOf(std::string_view source) {
    const std::size_t start = source.find(' ', source.find(kMark) + kMark.size()) + 1;
    return source.substr(start, source.find('\n', start) - start);
}

/// `path:line` for each line of the text, from its `//line LINE path` marks.
std::vector<std::string> placesOfLines(const std::string& text) {
    std::vector<std::string> places;
    std::istringstream lines(text);
    std::string path = "preamble";
    int number = 1;
    for (std::string line; std::getline(lines, line);) {
        places.push_back(concat(path, ':', number++));
        if (line.starts_with(kMark)) std::istringstream(line.substr(kMark.size())) >> number >> path;
    }
    return places;
}

/// Drivers start a message with the string's number and the line, as in `0:12(5):`, `0(12) :` or `ERROR: 0:12:`.
std::string withRealPlaces(const char* log, const std::string& text) {
    const std::vector<std::string> places = placesOfLines(text);
    std::istringstream messages(log);
    std::string placed;
    for (std::string message; std::getline(messages, message);) {
        const std::size_t at = std::min(message.find("0:"), message.find("0("));
        const std::size_t line = at == std::string::npos ? 0 : std::strtoul(&message[at + 2], nullptr, 10);
        placed += concat('\n', line >= 1 && line <= places.size() ? places[line - 1] + ": " : "", message);
    }
    return placed;
}

Object<&GladGLContext::DeleteShader> compile(const Device& gl, std::string_view source, std::string_view defines) {
    const std::string_view path = pathOf(source);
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
        fail(ErrorCode::ShaderFailed, path, " did not compile:", withRealPlaces(log.data(), text));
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
    : object_(gl, gl.CreateProgram()), label_(pathOf(*sources.begin())) {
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
