#include "gl/program.hpp"

#include "common/fail.hpp"

#include <shader_log.hpp>

#include <array>

namespace terracull::detail {
namespace {

GLenum stageOf(std::string_view source) {
    const std::string_view path = glsl::pathOf(source);
    return path.ends_with(".vert")   ? GL_VERTEX_SHADER
           : path.ends_with(".frag") ? GL_FRAGMENT_SHADER
                                     : GL_COMPUTE_SHADER;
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

Program::Program(const Device& gl, std::initializer_list<std::string_view> sources, std::string defines)
    : gl_(&gl), sources_(sources), defines_(std::move(defines)), label_(glsl::pathOf(*sources.begin())) {}

std::string Program::textOf(std::string_view source) const {
    std::string text(source);
    return text.insert(text.find('\n') + 1,
                       concat("#define HOIST_UNIFORMS ", gl_->driver.hoistUniforms, '\n', defines_));
}

void Program::start() const {
    if (object_) return;
    const Device& gl = *gl_;
    decltype(object_) object(gl, gl.CreateProgram());
    shaders_.clear();
    for (const std::string_view source : sources_) {
        const std::string text = textOf(source);
        const char* characters = text.c_str();
        Shader shader(gl, gl.CreateShader(stageOf(source)));
        gl.ShaderSource(shader.name(), 1, &characters, nullptr);
        gl.CompileShader(shader.name());
        gl.AttachShader(object.name(), shader.name());
        shaders_.push_back(std::move(shader));
    }
    gl.LinkProgram(object.name());
    object_ = std::move(object);
}

void Program::failWithLog() const {
    std::array<char, 4096> log{};
    for (std::size_t i = 0; i < shaders_.size(); ++i) {
        GLint compiled = GL_FALSE;
        gl_->GetShaderiv(shaders_[i].name(), GL_COMPILE_STATUS, &compiled);
        if (compiled != GL_FALSE) continue;
        gl_->GetShaderInfoLog(shaders_[i].name(), log.size(), nullptr, log.data());
        fail(ErrorCode::ShaderFailed, glsl::pathOf(sources_[i]), " did not compile:\n",
             glsl::withRealPlaces(log.data(), textOf(sources_[i])));
    }
    gl_->GetProgramInfoLog(object_.name(), log.size(), nullptr, log.data());
    fail(ErrorCode::ShaderFailed, label_, " did not link: ", log.data());
}

const Program::Linked& Program::linked() const {
    if (linked_.name != 0) return linked_;
    start();
    const GlName name = object_.name();
    GLint status = GL_FALSE;
    gl_->GetProgramiv(name, GL_LINK_STATUS, &status);
    if (status == GL_FALSE) failWithLog();
    gl_->ObjectLabel(GL_PROGRAM, name, -1, label_.c_str());
    linked_.storageBlocks = inputsOf(*gl_, name, GL_SHADER_STORAGE_BLOCK);
    linked_.parameters = inputsOf(*gl_, name, GL_UNIFORM);
    linked_.name = name;
    shaders_.clear();
    return linked_;
}

void compileTogether(std::initializer_list<const Program*> programs) {
    for (const Program* program : programs) program->start();
    for (const Program* program : programs) program->linked();
}

}  // namespace terracull::detail
