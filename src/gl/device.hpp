// One context: its function table, its driver, and how the host wants it treated. Only src/gl calls these functions.
#pragma once

#include "gl/driver.hpp"

#include <glad/gl.h>

namespace terracull::detail {

struct Device : GladGLContext {
    /// Throws UnsupportedContext.
    explicit Device(const CullerDesc& desc);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = default;

    [[nodiscard]] GLint integer(GLenum name) const;
    [[nodiscard]] GLint integer(GLenum name, GLuint index) const;
    [[nodiscard]] GLint64 integer64(GLenum name, GLuint index) const;

    Driver driver;
    LogCallback log;
    /// Whether a steady frame may ask GL anything. After start-up, this is CullerDesc::restoreState.
    bool mayQuery = true;

    // ErrorWatch's.
    mutable int openWatches = 0;
    mutable GLenum unreportedError = GL_NO_ERROR;
};

}  // namespace terracull::detail
