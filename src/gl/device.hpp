// One context's function table and limits.
#pragma once

#include <terracull/culler.hpp>

#include <glad/gl.h>

namespace terracull::detail {

struct Device : GladGLContext {
    /// Throws UnsupportedContext.
    explicit Device(const GlLoader& loadGl);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = default;

    [[nodiscard]] GLint integer(GLenum name) const;
    [[nodiscard]] GLint integer(GLenum name, GLuint index) const;
    [[nodiscard]] GLint64 integer64(GLenum name, GLuint index) const;
    /// Throws UnsupportedContext if the limit `name` is below `least`.
    void require(GLenum name, const char* spelling, GLint least) const;
    /// Whether the allocation just made failed. It takes the error off GL's list.
    [[nodiscard]] bool ranOutOfMemory() const;
    [[nodiscard]] bool hasSignalled(GLsync fence) const;

    DriverInfo info;
    std::size_t uniformAlignment = 0;
};

}  // namespace terracull::detail
