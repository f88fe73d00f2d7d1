#pragma once

#include "gl/object.hpp"

#include <cstddef>
#include <span>

namespace terracull::detail {

/// Immutable storage that is replaced when it must grow. One of no bytes has no GL object, since GL has none such.
class Buffer {
public:
    enum class Contents { Lost, Kept, KeptThenZero };

    Buffer(const Device& gl, const char* label) : gl_(&gl), label_(label) {}
    /// Throws OutOfMemory.
    Buffer(const Device& gl, const char* label, std::size_t bytes, const void* data = nullptr)
        : Buffer(gl, label, bytes, data, 0) {}

    /// Makes room for `bytes` and some more, within `mostBytes` and what one storage block may hold.
    /// Throws LimitExceeded or OutOfMemory, and is then unchanged. A failure to shrink is no error.
    void fit(std::size_t bytes, Contents contents = Contents::Lost, std::size_t mostBytes = SIZE_MAX);
    /// A buffer of exactly `bytes` that starts with this one's contents, or `keptBytes` of them. Throws OutOfMemory.
    [[nodiscard]] Buffer resized(std::size_t bytes, Contents contents, std::size_t keptBytes = SIZE_MAX) const;
    void clear(std::size_t bytes) const;
    void copyTo(GlName target, std::size_t from, std::size_t to, std::size_t bytes) const;
    /// Waits for the GPU.
    void read(std::span<std::byte> start) const;

    [[nodiscard]] GlName name() const { return object_.name(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    friend struct MappedBuffer;
    Buffer(const Device& gl, const char* label, std::size_t bytes, const void* data, GLbitfield flags);

    const Device* gl_;
    const char* label_;
    Object<&GladGLContext::DeleteBuffers> object_;
    std::size_t bytes_ = 0;
};

/// A whole buffer, or part of one, for a binding point.
struct BufferRange {
    /// Every driver can bind a storage block at a multiple of this.
    static constexpr std::size_t kAlignment = 256;

    BufferRange() = default;
    BufferRange(const Buffer& buffer) : name(buffer.name()) {}
    BufferRange(const Buffer& buffer, std::size_t offset, std::size_t size)
        : name(buffer.name()), offsetBytes(offset), bytes(size) {}

    GlName name = 0;
    std::size_t offsetBytes = 0;
    std::size_t bytes = 0;  ///< 0: all of it.
};

void bindRange(const Device& gl, GLenum target, GLuint index, const BufferRange& range);

/// A buffer that stays mapped, coherently.
struct MappedBuffer {
    enum class Access : GLbitfield { Read = GL_MAP_READ_BIT, Write = GL_MAP_WRITE_BIT };

    /// Throws OutOfMemory.
    MappedBuffer(const Device& gl, const char* label, std::size_t bytes, Access access);

    Buffer buffer;
    std::byte* data = nullptr;
};

constexpr std::size_t roundUp(std::size_t value, std::size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

}  // namespace terracull::detail
