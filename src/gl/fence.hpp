#pragma once

#include "gl/object.hpp"

namespace terracull::detail {

/// Tells when the GPU has finished all that came before it.
class Fence {
public:
    Fence() = default;
    /// If the driver has no fence to give, this waits for the GPU instead, and the result is empty.
    explicit Fence(const Device& gl) : gl_(&gl), sync_(gl, gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
        if (!sync_) gl.Finish();
    }

    /// Never waits. It flushes, because a fence that is never flushed need never signal (OpenGL 4.6, section 4.1.2).
    [[nodiscard]] bool hasSignalled() const {
        const GLenum status = gl_->ClientWaitSync(sync_.name(), GL_SYNC_FLUSH_COMMANDS_BIT, 0);
        return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
    }
    explicit operator bool() const { return static_cast<bool>(sync_); }

private:
    const Device* gl_ = nullptr;
    Object<&GladGLContext::DeleteSync, GLsync> sync_;
};

}  // namespace terracull::detail
