#pragma once

#include "gl/object.hpp"

#include <cstddef>

namespace terracull::detail {

/// Immutable storage that is replaced when it must grow.
class Buffer {
public:
    enum class Contents { Lost, Kept, KeptThenZero };

    Buffer(const Device& gl, const char* label) : gl_(&gl), label_(label) {}
    /// Throws OutOfMemory.
    Buffer(const Device& gl, const char* label, std::size_t bytes, GLbitfield flags = 0, const void* data = nullptr);

    /// Makes room for `bytes` and a little more, within `mostBytes` and what one storage block may hold.
    /// Throws LimitExceeded or OutOfMemory, and is then unchanged.
    void fit(std::size_t bytes, Contents contents = Contents::Lost, std::size_t mostBytes = SIZE_MAX);
    /// A buffer of exactly `bytes` that starts with this one's contents. Throws OutOfMemory.
    [[nodiscard]] Buffer resized(std::size_t bytes, Contents contents = Contents::Kept) const;
    void clear(std::size_t bytes) const;
    void copyTo(GLuint target, std::size_t from, std::size_t to, std::size_t bytes) const;

    [[nodiscard]] GLuint name() const { return object_.name(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    const Device* gl_;
    const char* label_;
    Object<&GladGLContext::DeleteBuffers> object_;
    std::size_t bytes_ = 0;
};

/// A buffer that stays mapped, coherently.
struct MappedBuffer {
    /// `access` is GL_MAP_READ_BIT or GL_MAP_WRITE_BIT. Throws OutOfMemory.
    MappedBuffer(const Device& gl, const char* label, std::size_t bytes, GLbitfield access);

    Buffer buffer;
    std::byte* data;
};

constexpr std::size_t roundUp(std::size_t value, std::size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

}  // namespace terracull::detail
