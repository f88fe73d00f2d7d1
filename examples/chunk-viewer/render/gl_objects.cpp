#include "render/gl_objects.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace viewer {
namespace {

void requireSize(const TextureDesc& desc) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (std::min(desc.width, desc.height) >= 1 && std::max(desc.width, desc.height) <= limit) return;
    throw std::invalid_argument("cannot draw at " + std::to_string(desc.width) + "x" + std::to_string(desc.height) +
                                ": this driver takes 1 to " + std::to_string(limit) + " pixels a side");
}

// GL would round the count up in silence, and the culler must be told the real one.
void requireSamples(const TextureDesc& desc) {
    std::string offered;
    for (const int count : sampleCounts(desc.format)) {
        if (count == desc.samples) return;
        offered += std::to_string(count) + ", ";
    }
    throw std::invalid_argument("cannot draw with " + std::to_string(desc.samples) + " samples: this driver offers " +
                                offered + "1");
}

// Asking the object, unlike glGetError(), leaves earlier errors for whoever checks those.
void requireStorage(const Texture& texture, const TextureDesc& desc) {
    GLint width = 0;
    glGetTextureLevelParameteriv(texture.name(), 0, GL_TEXTURE_WIDTH, &width);
    if (width == desc.width) return;
    throw GlAllocationError("the OpenGL driver has no memory for the " + std::to_string(desc.width) + "x" +
                            std::to_string(desc.height) + " texture '" + desc.label + "'");
}

const char* framebufferFault(GLenum status) {
    switch (status) {
        case GL_FRAMEBUFFER_UNSUPPORTED: return "it does not support its formats together, or has no memory for it";
        case GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT: return "a texture of it has no storage, or cannot be drawn to";
        case GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT: return "it has no texture";
        case GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE: return "its textures differ in their sample counts";
        default: return "it is incomplete";
    }
}

GLuint createBuffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    return name;
}

Texture createTexture(GLenum target, const char* label) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    glObjectLabel(GL_TEXTURE, name, -1, label);
    return Texture(name);
}

}  // namespace

void deleteGlObject(GlKind kind, GLuint name) noexcept {
    switch (kind) {
        case GlKind::Buffer: return glDeleteBuffers(1, &name);
        case GlKind::Texture: return glDeleteTextures(1, &name);
        case GlKind::Sampler: return glDeleteSamplers(1, &name);
        case GlKind::Framebuffer: return glDeleteFramebuffers(1, &name);
        case GlKind::VertexArray: return glDeleteVertexArrays(1, &name);
        case GlKind::Shader: return glDeleteShader(name);
        case GlKind::Program: return glDeleteProgram(name);
    }
}

Buffer::Buffer(const char* label, std::size_t sizeBytes) : GlObject(createBuffer()), sizeBytes_(sizeBytes) {
    glObjectLabel(GL_BUFFER, name(), -1, label);
    // GL refuses empty storage.
    glNamedBufferStorage(name(), static_cast<GLsizeiptr>(std::max<std::size_t>(sizeBytes, 1)), nullptr,
                         GL_DYNAMIC_STORAGE_BIT);
    GLint64 allocated = 0;
    glGetNamedBufferParameteri64v(name(), GL_BUFFER_SIZE, &allocated);
    if (allocated == 0) {
        throw GlAllocationError("the OpenGL driver has no memory for the " + std::to_string(sizeBytes) +
                                " bytes of buffer '" + label + "'");
    }
}

std::vector<int> sampleCounts(GLenum format) {
    std::vector<int> counts(16);
    glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, format, GL_SAMPLES, static_cast<GLsizei>(counts.size()),
                          counts.data());
    std::erase_if(counts, [](int count) { return count <= 1; });
    return counts;
}

Texture makeTexture(const TextureDesc& desc) {
    requireSize(desc);
    const bool array = desc.layers > 0;
    if (desc.samples != 1) {
        if (array) throw std::invalid_argument("an array texture must have one sample");
        requireSamples(desc);
        Texture texture = createTexture(GL_TEXTURE_2D_MULTISAMPLE, desc.label);
        glTextureStorage2DMultisample(texture.name(), desc.samples, desc.format, desc.width, desc.height, GL_TRUE);
        requireStorage(texture, desc);
        return texture;
    }
    Texture texture = createTexture(array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, desc.label);
    if (array) {
        glTextureStorage3D(texture.name(), desc.levels, desc.format, desc.width, desc.height, desc.layers);
    } else {
        glTextureStorage2D(texture.name(), desc.levels, desc.format, desc.width, desc.height);
    }
    requireStorage(texture, desc);
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

Framebuffer makeFramebuffer(const char* label, std::initializer_list<Attachment> attachments) {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    Framebuffer framebuffer(name);
    glObjectLabel(GL_FRAMEBUFFER, name, -1, label);

    std::vector<GLenum> colours;
    for (const Attachment& attachment : attachments) {
        if (attachment.layer < 0) {
            glNamedFramebufferTexture(name, attachment.point, attachment.texture, 0);
        } else {
            glNamedFramebufferTextureLayer(name, attachment.point, attachment.texture, 0, attachment.layer);
        }
        if (attachment.point >= GL_COLOR_ATTACHMENT0 && attachment.point <= GL_COLOR_ATTACHMENT31) {
            colours.push_back(attachment.point);
        }
    }
    glNamedFramebufferDrawBuffers(name, static_cast<GLsizei>(colours.size()), colours.data());

    const GLenum status = glCheckNamedFramebufferStatus(name, GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        throw GlAllocationError(std::string("the OpenGL driver refuses framebuffer '") + label +
                                "': " + framebufferFault(status) + " (status " + std::to_string(status) + ")");
    }
    return framebuffer;
}

VertexArray makeVertexArray() {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    return VertexArray(name);
}

}  // namespace viewer
