#include "render/program.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace viewer {
namespace {

/// One stage's text. `#line` directives number the files, so that a driver's log can be traced back to them.
class StageSource {
public:
    StageSource(const ProgramDesc& desc, std::string_view file, std::string_view preamble) : desc_(desc) {
        paste(file, std::string(preamble) + "\n" + std::string(desc.defines));
    }

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::string legend() const {
        std::string legend;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            legend += " " + std::to_string(i + 1) + "=" + std::string(files_[i]);
        }
        return legend;
    }

private:
    void paste(std::string_view file, std::string_view afterVersion = {}) {
        if (std::ranges::find(files_, file) != files_.end()) return;
        std::string_view rest = desc_.files(file);
        if (rest.empty()) throw std::runtime_error("there is no shader file named " + std::string(file));
        files_.push_back(file);
        const std::size_t fileNumber = files_.size();
        const auto resumeAt = [&](int line) {
            text_ += "\n#line " + std::to_string(line) + " " + std::to_string(fileNumber) + "\n";
        };

        if (fileNumber > 1) resumeAt(1);
        for (int number = 1; !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
            rest.remove_prefix(line.size());
            if (line.starts_with("#include \"")) {
                const std::size_t first = line.find('"') + 1;
                paste(line.substr(first, line.rfind('"') - first));
                resumeAt(number + 1);
            } else if (line.starts_with("#version")) {
                text_.append(line).append(afterVersion);
                resumeAt(number + 1);
            } else {
                text_ += line;
            }
        }
    }

    const ProgramDesc& desc_;
    std::vector<std::string_view> files_;
    std::string text_;
};

std::string infoLog(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::string log(16384, '\0');
    GLsizei length = 0;
    getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

void attach(const Program& program, GLenum stage, const StageSource& source) {
    const GlObject<GlKind::Shader> shader(glCreateShader(stage));
    const char* text = source.text().c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        throw std::runtime_error("a shader did not compile; its files are" + source.legend() + "\n" +
                                 infoLog(shader.name(), glGetShaderInfoLog));
    }
    glAttachShader(program.name(), shader.name());
}

}  // namespace

Program makeProgram(const ProgramDesc& desc) {
    Program program(glCreateProgram());
    if (!desc.vertex.empty()) attach(program, GL_VERTEX_SHADER, {desc, desc.vertex, desc.vertexPreamble});
    if (!desc.fragment.empty()) attach(program, GL_FRAGMENT_SHADER, {desc, desc.fragment, {}});
    if (!desc.compute.empty()) attach(program, GL_COMPUTE_SHADER, {desc, desc.compute, {}});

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
