// Move-only owners of GL objects, over direct state access. A default-made one owns nothing.
// Threads: the thread on which the context is current, after gladLoadGL().
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace viewer {

/// The driver could not make a buffer, a texture or a framebuffer. Its usual reason is a lack of memory.
class GlAllocationError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class GlKind { Buffer, Texture, Sampler, Framebuffer, VertexArray, Shader, Program };

void deleteGlObject(GlKind kind, GLuint name) noexcept;

template <GlKind Kind>
class GlObject {
public:
    GlObject() = default;
    explicit GlObject(GLuint name) : name_(name) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0) deleteGlObject(Kind, name_);
    }

    [[nodiscard]] GLuint name() const { return name_; }
    explicit operator bool() const { return name_ != 0; }

private:
    GLuint name_ = 0;
};

using Texture = GlObject<GlKind::Texture>;
using Sampler = GlObject<GlKind::Sampler>;
using Framebuffer = GlObject<GlKind::Framebuffer>;
using VertexArray = GlObject<GlKind::VertexArray>;

class Buffer : public GlObject<GlKind::Buffer> {
public:
    Buffer() = default;
    /// `label` names it in debuggers and driver messages. The contents are undefined. Throws GlAllocationError.
    Buffer(const char* label, std::size_t sizeBytes);

    template <typename T, std::size_t Extent>
    void write(std::span<T, Extent> items, std::size_t offsetBytes = 0) {
        glNamedBufferSubData(name(), static_cast<GLintptr>(offsetBytes), static_cast<GLsizeiptr>(items.size_bytes()),
                             items.data());
    }
    /// Waits for the GPU.
    template <typename T, std::size_t Extent>
    void read(std::span<T, Extent> items, std::size_t offsetBytes = 0) const {
        glGetNamedBufferSubData(name(), static_cast<GLintptr>(offsetBytes), static_cast<GLsizeiptr>(items.size_bytes()),
                                items.data());
    }
    [[nodiscard]] std::size_t sizeBytes() const { return sizeBytes_; }

private:
    std::size_t sizeBytes_ = 0;
};

struct TextureDesc {
    const char* label = "texture";
    GLenum format = GL_RGBA8;
    int width = 1;
    int height = 1;
    int layers = 0;  ///< Above 0: an array texture.
    int levels = 1;
    int samples = 1;
};

/// The sample counts above 1 that the driver offers for a format, highest first.
std::vector<int> sampleCounts(GLenum format);

/// With nearest filtering. Throws std::invalid_argument for a size or sample count that the driver lacks, and
/// GlAllocationError.
Texture makeTexture(const TextureDesc& desc);

struct Attachment {
    GLenum point = GL_COLOR_ATTACHMENT0;
    GLuint texture = 0;
    int layer = -1;  ///< Of an array texture.
};

/// Draws to all its colour attachments, in the order given. Throws GlAllocationError if it is not complete.
Framebuffer makeFramebuffer(const char* label, std::initializer_list<Attachment> attachments);

VertexArray makeVertexArray();

}  // namespace viewer
