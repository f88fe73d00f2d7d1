#include "support/gl_context.hpp"

#include "support/test_context.hpp"

#include <gtest/gtest.h>

#include <array>
#include <stdexcept>

namespace terracull::test {
namespace {

void GLAD_API_PTR failOnMessage(GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* text, const void*) {
    // A compiler's log reaches the test through whoever asked for the shader.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
        type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR) {
        ADD_FAILURE() << "GL debug output: " << text;
    }
}

GLuint makeTexture(const TargetDesc& desc, GLenum format, bool array) {
    constexpr int kLayers = Target::kArrayLayer + 2;
    const GLenum single = array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    const GLenum multi = array ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
    const glm::ivec2 size = desc.size;
    GLuint texture = 0;
    glCreateTextures(desc.samples > 1 ? multi : single, 1, &texture);
    if (desc.samples > 1 && array) {
        glTextureStorage3DMultisample(texture, desc.samples, format, size.x, size.y, kLayers, GL_TRUE);
    } else if (desc.samples > 1) {
        glTextureStorage2DMultisample(texture, desc.samples, format, size.x, size.y, GL_TRUE);
    } else if (array) {
        glTextureStorage3D(texture, 1, format, size.x, size.y, kLayers);
    } else {
        glTextureStorage2D(texture, 1, format, size.x, size.y);
    }
    return texture;
}

GLuint linkSampleReader(bool array) {
    const std::string depth =
        array ? "#define DEPTH sampler2DMSArray\n#define AT(p) ivec3(p, " + std::to_string(Target::kArrayLayer) + ")\n"
              : "#define DEPTH sampler2DMS\n#define AT(p) p\n";
    return linkProgram({{GL_COMPUTE_SHADER, "#version 450\n" + depth + R"(
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(binding = 0) uniform sampler2DMS colour;
        layout(binding = 1) uniform DEPTH depth;
        layout(location = 0) uniform ivec3 extent;
        layout(std430, binding = 0) writeonly buffer Colours { vec4 colours[]; };
        layout(std430, binding = 1) writeonly buffer Depths { float depths[]; };
        void main() {
            ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
            if (any(greaterThanEqual(pixel, extent.xy))) return;
            for (int s = 0; s < extent.z; ++s) {
                int index = (pixel.y * extent.x + pixel.x) * extent.z + s;
                colours[index] = texelFetch(colour, pixel, s);
                depths[index] = texelFetch(depth, AT(pixel), s).r;
            }
        })"}});
}

}  // namespace

HeadlessContext* openContext() {
    HeadlessContext* context = openTestContext(kWindowSize.x, kWindowSize.y);
    if (context == nullptr || gladLoadGL(headlessGetProcAddress) == 0) {
        throw std::runtime_error("the GPU tests need an OpenGL 4.5 context through EGL, and there is none");
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(failOnMessage, nullptr);
    return context;
}

void useSharedContext() {
    static HeadlessContext* const context = openContext();
    headlessMakeCurrent(context);
}

GLuint linkProgram(std::initializer_list<std::pair<GLenum, std::string>> stages) {
    const GLuint program = glCreateProgram();
    std::array<char, 4096> text{};
    std::string log;
    for (const auto& [type, source] : stages) {
        const GLuint shader = glCreateShader(type);
        const char* characters = source.c_str();
        glShaderSource(shader, 1, &characters, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
        log += text.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        glGetProgramInfoLog(program, text.size(), nullptr, text.data());
        throw std::runtime_error("a test's shader failed:\n" + log + text.data());
    }
    return program;
}

Target::Target(const TargetDesc& desc) : desc_(desc) {
    if (desc.depth == TargetDesc::Depth::Window) return;
    const bool stencil = desc.depthFormat == GL_DEPTH24_STENCIL8 || desc.depthFormat == GL_DEPTH32F_STENCIL8;
    const GLenum attachment = stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    glCreateFramebuffers(1, &framebuffer_);
    colour_ = makeTexture(desc, GL_RGBA32F, false);
    glNamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, colour_, 0);
    if (desc.depth == TargetDesc::Depth::Renderbuffer) {
        glCreateRenderbuffers(1, &renderbuffer_);
        glNamedRenderbufferStorage(renderbuffer_, desc.depthFormat, desc.size.x, desc.size.y);
        glNamedFramebufferRenderbuffer(framebuffer_, attachment, GL_RENDERBUFFER, renderbuffer_);
    } else if (desc.depth == TargetDesc::Depth::ArrayLayer) {
        depth_ = makeTexture(desc, desc.depthFormat, true);
        // The other layers hold a depth that would hide things if the wrong one were read.
        for (int layer = Target::kArrayLayer + 1; layer >= 0; --layer) {
            glNamedFramebufferTextureLayer(framebuffer_, attachment, depth_, 0, layer);
            clear(0.5F);
        }
        glNamedFramebufferTextureLayer(framebuffer_, attachment, depth_, 0, kArrayLayer);
    } else {
        depth_ = makeTexture(desc, desc.depthFormat, false);
        glNamedFramebufferTexture(framebuffer_, attachment, depth_, 0);
    }
    if (glCheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("a test's framebuffer is incomplete");
    }
}

Target::~Target() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &renderbuffer_);
    glDeleteTextures(1, &colour_);
    glDeleteTextures(1, &depth_);
}

void Target::clear(float depth) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClearDepthf(depth);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

Image Target::read() const {
    const std::size_t count = static_cast<std::size_t>(desc_.size.x) * desc_.size.y * desc_.samples;
    Image image{desc_.size, desc_.samples, std::vector<float>(count), std::vector(count, glm::vec4(0))};
    if (desc_.samples > 1) {
        readSamples(image);
        return image;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, desc_.size.x, desc_.size.y, GL_DEPTH_COMPONENT, GL_FLOAT, image.depth.data());
    if (framebuffer_ != 0) glReadPixels(0, 0, desc_.size.x, desc_.size.y, GL_RGBA, GL_FLOAT, image.colour.data());
    return image;
}

void Target::readSamples(Image& image) const {
    static const std::array readers{linkSampleReader(false), linkSampleReader(true)};
    const std::size_t count = image.depth.size();
    std::array<GLuint, 2> buffers{};
    glCreateBuffers(2, buffers.data());
    glNamedBufferStorage(buffers[0], static_cast<GLsizeiptr>(count * sizeof(glm::vec4)), nullptr, 0);
    glNamedBufferStorage(buffers[1], static_cast<GLsizeiptr>(count * sizeof(float)), nullptr, 0);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, buffers.data());
    glBindTextureUnit(0, colour_);
    glBindTextureUnit(1, depth_);
    glUseProgram(readers[desc_.depth == TargetDesc::Depth::ArrayLayer ? 1 : 0]);
    glUniform3i(0, desc_.size.x, desc_.size.y, desc_.samples);
    glDispatchCompute((desc_.size.x + 7) / 8, (desc_.size.y + 7) / 8, 1);
    image.colour = readBuffer<glm::vec4>(buffers[0], 0, count);
    image.depth = readBuffer<float>(buffers[1], 0, count);
    glBindTextures(0, 2, nullptr);
    glDeleteBuffers(2, buffers.data());
}

}  // namespace terracull::test
