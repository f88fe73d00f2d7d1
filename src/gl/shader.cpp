#include "gl/shader.hpp"

#include "common/fail.hpp"

namespace terracull::detail {
namespace {

void appendFile(std::string& source, std::string_view name) {
    constexpr std::string_view kInclude = "#include \"";
    std::istringstream lines{std::string(shaderFile(name))};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(kInclude)) {
            appendFile(source, line.substr(kInclude.size(), line.rfind('"') - kInclude.size()));
        } else if (!line.starts_with("#extension GL_GOOGLE_include_directive")) {
            source += line + '\n';
        }
    }
}

}  // namespace

std::string shaderSource(std::string_view name, std::string_view defines) {
    std::string source;
    appendFile(source, name);
    return source.insert(source.starts_with("#version") ? source.find('\n') + 1 : 0, defines);
}

Program compileCompute(const Device& gl, const char* name, std::string_view defines) {
    const std::string source = shaderSource(name, defines);
    const char* text = source.c_str();
    const Object<&GladGLContext::DeleteShader> shader(gl, gl.CreateShader(GL_COMPUTE_SHADER));
    std::string log(4096, '\0');
    GLint succeeded = GL_FALSE;

    gl.ShaderSource(shader.name(), 1, &text, nullptr);
    gl.CompileShader(shader.name());
    gl.GetShaderiv(shader.name(), GL_COMPILE_STATUS, &succeeded);
    if (succeeded == GL_FALSE) {
        gl.GetShaderInfoLog(shader.name(), static_cast<GLsizei>(log.size()), nullptr, log.data());
        fail(ErrorCode::ShaderFailed, name, " did not compile: ", log.c_str());
    }

    Program program(gl, gl.CreateProgram());
    gl.AttachShader(program.name(), shader.name());
    gl.LinkProgram(program.name());
    gl.DetachShader(program.name(), shader.name());
    gl.GetProgramiv(program.name(), GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_FALSE) {
        gl.GetProgramInfoLog(program.name(), static_cast<GLsizei>(log.size()), nullptr, log.data());
        fail(ErrorCode::ShaderFailed, name, " did not link: ", log.c_str());
    }
    gl.ObjectLabel(GL_PROGRAM, program.name(), -1, name);
    return program;
}

}  // namespace terracull::detail
