#include "render/program.hpp"

#include <shader_log.hpp>

#include <stdexcept>
#include <string>

namespace viewer {
namespace {

using Shader = GlObject<GlKind::Shader>;

std::string infoLog(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::string log(16384, '\0');
    GLsizei length = 0;
    getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

bool compile(const Shader& shader, const std::string& source) {
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    return compiled != GL_FALSE;
}

void attach(const Program& program, GLenum stage, const ProgramDesc& desc, std::string_view file) {
    std::string source(desc.files(file));
    if (source.empty()) throw std::runtime_error("there is no shader file named " + std::string(file));
    const std::string preamble(stage == GL_VERTEX_SHADER ? desc.vertexPreamble : "");
    source.insert(source.find('\n') + 1, preamble + "\n" + std::string(desc.defines) + "\n");

    const Shader shader(glCreateShader(stage));
    if (!compile(shader, source)) {
        throw std::runtime_error(std::string(file) + " did not compile\n" +
                                 terracull::glsl::withRealPlaces(infoLog(shader.name(), glGetShaderInfoLog), source));
    }
    glAttachShader(program.name(), shader.name());
}

}  // namespace

Program makeProgram(const ProgramDesc& desc) {
    Program program(glCreateProgram());
    if (!desc.vertex.empty()) attach(program, GL_VERTEX_SHADER, desc, desc.vertex);
    if (!desc.fragment.empty()) attach(program, GL_FRAGMENT_SHADER, desc, desc.fragment);
    if (!desc.compute.empty()) attach(program, GL_COMPUTE_SHADER, desc, desc.compute);

    const std::string label = std::string(desc.vertex).append(desc.compute).append(" ").append(desc.fragment);
    glObjectLabel(GL_PROGRAM, program.name(), -1, label.c_str());
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw std::runtime_error(label + " did not link\n" + infoLog(program.name(), glGetProgramInfoLog));
    }
    return program;
}

}  // namespace viewer
