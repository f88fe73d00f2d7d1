#include "support/foreign_drivers.hpp"

#include "support/gl_context.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace terracull::test {
namespace {

GLint attachmentOf(GLuint framebuffer, GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetNamedFramebufferAttachmentParameteriv(framebuffer, attachment, name, &value);
    return value;
}

/// Bits of depth, its type, and bits of stencil in the same image.
std::array<GLint, 3> depthFormatOf(GLuint framebuffer) {
    const GLenum depth = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLenum stencil = framebuffer == 0 ? GL_STENCIL : GL_DEPTH_ATTACHMENT;
    const bool mayHaveStencil = attachmentOf(framebuffer, stencil, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
    return {attachmentOf(framebuffer, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
            attachmentOf(framebuffer, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE),
            mayHaveStencil ? attachmentOf(framebuffer, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) : 0};
}

bool runsShaders(const GlCall& call) {
    return call.name.starts_with("glDispatchCompute") || call.name.starts_with("glMultiDraw") ||
           call.name == "glDrawArrays";
}

std::string labelOfProgramInUse() {
    std::array<char, 128> label{};
    glGetObjectLabel(GL_PROGRAM, currentInteger(GL_CURRENT_PROGRAM), label.size(), nullptr, label.data());
    return label.data();
}

}  // namespace

Refusals::Refusals(std::function<bool(const GlCall&)> fails, std::uint32_t error)
    : spy_([this, fails = std::move(fails), error](GlCall& call) {
          if (call.name == "glGetError") {
              call.skip = std::exchange(pending_, false);
              call.result = error;
          } else if (fails(call)) {
              call.skip = pending_ = true;
              ++count_;
          }
      }) {}

GlSpy rendererNamed(const char* name) {
    return GlSpy(nullptr, [name](GlCall& call) {
        if (call.name != "glGetString" || call.word(0) != GL_RENDERER) return;
        call.result = reinterpret_cast<std::uint64_t>(name);
    });
}

GlLoader loaderWithout(const std::vector<std::string>& prefixes) {
    return [prefixes](const char* name) {
        const auto startsName = [&](const std::string& prefix) { return std::string_view(name).starts_with(prefix); };
        return std::ranges::any_of(prefixes, startsName) ? nullptr : spiedLoader()(name);
    };
}

bool blitsUnlikeDepths(const GlCall& call) {
    return call.name == "glBlitNamedFramebuffer" && depthFormatOf(call.word(0)) != depthFormatOf(call.word(1));
}

void UnflushedFences::watch(GlCall& call) {
    if (call.name == "glFenceSync") unflushed_.insert(call.result);
    if (call.name == "glGetSynciv" && unflushed_.contains(call.arguments[0])) *call.pointer<GLint>(4) = GL_UNSIGNALED;
    const bool asks = call.name == "glClientWaitSync" && unflushed_.contains(call.arguments[0]);
    if (asks) call.result = GL_TIMEOUT_EXPIRED;
    if (call.name == "glFlush" || call.name == "glFinish" || (asks && call.word(1) == GL_SYNC_FLUSH_COMMANDS_BIT)) {
        unflushed_.clear();
        glFinish();
    }
}

void BlockBindingCheck::check(const GlCall& call) {
    if (!runsShaders(call)) return;
    const GLuint program = currentInteger(GL_CURRENT_PROGRAM);
    for (const bool storage : {true, false}) {
        const GLenum kind = storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
        GLint blocks = 0;
        glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &blocks);
        for (GLint block = 0; block < blocks; ++block, ++blocksChecked_) {
            const std::array<GLenum, 2> asked{GL_BUFFER_BINDING, GL_BUFFER_DATA_SIZE};
            std::array<GLint, 2> found{};
            glGetProgramResourceiv(program, kind, block, 2, asked.data(), 2, nullptr, found.data());
            const auto [binding, leastBytes] = found;
            GLint64 buffer = 0;
            GLint64 bytes = 0;
            glGetInteger64i_v(storage ? GL_SHADER_STORAGE_BUFFER_BINDING : GL_UNIFORM_BUFFER_BINDING, binding, &buffer);
            glGetInteger64i_v(storage ? GL_SHADER_STORAGE_BUFFER_SIZE : GL_UNIFORM_BUFFER_SIZE, binding, &bytes);
            if (buffer != 0 && bytes == 0) glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
            EXPECT_TRUE(buffer != 0 && bytes >= leastBytes)
                << (storage ? "storage" : "uniform") << " binding " << binding << " of \"" << labelOfProgramInUse()
                << "\" has " << bytes << " bytes, and needs " << leastBytes;
        }
    }
}

void AttachedDepthCheck::check(const GlCall& call) {
    if (call.name == "glTextureBarrier") hasBarrier_ = true;
    if (call.name.starts_with("glMultiDraw") || call.name == "glClearBufferfv") hasBarrier_ = false;
    const GLuint framebuffer = currentInteger(GL_DRAW_FRAMEBUFFER_BINDING);
    if (!call.name.starts_with("glDispatchCompute") || framebuffer == 0 ||
        attachmentOf(framebuffer, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE) {
        return;
    }
    const GLint attached = attachmentOf(framebuffer, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    for (const GLenum binding :
         {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE}) {
        GLint bound = 0;
        glGetIntegeri_v(binding, 0, &bound);
        if (bound != attached) continue;
        ++reads_[labelOfProgramInUse()];
        EXPECT_TRUE(hasBarrier_) << labelOfProgramInUse() << " may read stale depth";
    }
}

std::size_t ShaderTexts::countWith(std::string_view part) const {
    return std::ranges::count_if(texts_, [&](const std::string& text) { return text.find(part) != std::string::npos; });
}

GlSpy rewriteShaders(const std::string& from, const std::string& to) {
    return GlSpy(nullptr, [=](const GlCall& call) {
        if (call.name != "glShaderSource") return;
        std::string text = call.pointer<const char*>(2)[0];
        const std::size_t at = text.find(from);
        if (at == std::string::npos) return;
        const char* rewritten = text.replace(at, from.size(), to).c_str();
        glShaderSource(call.word(0), 1, &rewritten, nullptr);
    });
}

}  // namespace terracull::test
