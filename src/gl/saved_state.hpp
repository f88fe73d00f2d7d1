// Each of these notes a piece of the host's GL state, and puts it back when it goes out of scope.
#pragma once

#include "gl/device.hpp"

#include <array>

namespace terracull::detail {

class SavedState {
public:
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;

protected:
    explicit SavedState(const Device& gl) : gl_(gl) {}
    ~SavedState() = default;

    const Device& gl_;
};

class SavedBuffer : SavedState {
public:
    SavedBuffer(const Device& gl, GLenum target, GLenum binding)
        : SavedState(gl), target_(target), name_(gl.integer(binding)) {}
    ~SavedBuffer() { gl_.BindBuffer(target_, name_); }

private:
    GLenum target_;
    GLuint name_;
};

/// Up to eight indexed bindings of GL_UNIFORM_BUFFER or GL_SHADER_STORAGE_BUFFER, and the general one.
class SavedBufferRanges : SavedState {
public:
    SavedBufferRanges(const Device& gl, GLenum target, GLuint first, GLuint count);
    ~SavedBufferRanges();

private:
    struct Range {
        GLuint name;
        GLint64 start;
        GLint64 size;
    };

    SavedBuffer general_;
    GLenum target_;
    GLuint first_;
    GLuint count_;
    std::array<Range, 8> ranges_{};
};

/// Binds a texture and a sampler to a unit meanwhile.
class BoundTexture : SavedState {
public:
    BoundTexture(const Device& gl, GLuint unit, GLenum target, GLuint texture, GLuint sampler);
    ~BoundTexture();

private:
    GLuint unit_;
    GLenum target_;
    GLint texture_ = 0;
    GLint sampler_ = 0;
};

/// Image unit 0.
class SavedImage : SavedState {
public:
    explicit SavedImage(const Device& gl);
    ~SavedImage();

private:
    std::array<GLint, 6> values_{};
};

/// One attribute of the bound vertex array, and the buffer binding of the same index.
class SavedAttribute : SavedState {
public:
    SavedAttribute(const Device& gl, GLuint index);
    ~SavedAttribute();

private:
    [[nodiscard]] GLint query(GLenum name) const;

    GLuint index_;
    GLint enabled_, size_, type_, normalized_, integer_, isLong_, relativeOffset_, binding_;
    GLint buffer_, stride_, divisor_;
    GLint64 offset_;
};

/// Turns a capability off meanwhile. With `indexed`, only its first instance.
class Disabled : SavedState {
public:
    Disabled(const Device& gl, GLenum capability, bool indexed = false);
    ~Disabled();

private:
    GLenum capability_;
    bool indexed_;
    bool wasEnabled_;
};

/// Names a stretch of work for debuggers and profilers.
class DebugGroup : SavedState {
public:
    DebugGroup(const Device& gl, const char* name) : SavedState(gl) {
        gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    }
    ~DebugGroup() { gl_.PopDebugGroup(); }
};

/// What any compute stage may change, but for textures and images.
class SavedComputeState : SavedState {
public:
    explicit SavedComputeState(const Device& gl)
        : SavedState(gl),
          program_(gl.integer(GL_CURRENT_PROGRAM)),
          dispatch_(gl, GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING),
          uniforms_(gl, GL_UNIFORM_BUFFER, 0, 3),
          storage_(gl, GL_SHADER_STORAGE_BUFFER, 0, 8) {}
    // A program that the host deleted while it was in use is gone as soon as another is.
    ~SavedComputeState() { gl_.UseProgram(gl_.IsProgram(program_) != GL_FALSE ? program_ : 0); }

private:
    GLuint program_;
    SavedBuffer dispatch_;
    SavedBufferRanges uniforms_;
    SavedBufferRanges storage_;
};

}  // namespace terracull::detail
