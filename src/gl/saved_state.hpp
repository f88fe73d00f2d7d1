// Each of these notes a piece of the host's GL state, and puts it back when it goes out of scope. For a host that has
// opted out of queries it asks nothing, and puts GL's default there instead. docs/integration.md lists what that is.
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

    [[nodiscard]] GLint ask(GLenum name, GLint otherwise = 0) const {
        return gl_.mayQuery ? gl_.integer(name) : otherwise;
    }
    [[nodiscard]] GLint askAt(GLenum name, GLuint index, GLint otherwise = 0) const {
        return gl_.mayQuery ? gl_.integer(name, index) : otherwise;
    }

    const Device& gl_;
};

class SavedBuffer : SavedState {
public:
    SavedBuffer(const Device& gl, GLenum target, GLenum binding)
        : SavedState(gl), target_(target), name_(ask(binding)) {}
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

class SavedProgram : SavedState {
public:
    explicit SavedProgram(const Device& gl) : SavedState(gl), name_(ask(GL_CURRENT_PROGRAM)) {}
    // A program that the host deleted while it was in use is gone as soon as another is.
    ~SavedProgram() { gl_.UseProgram(name_ != 0 && gl_.IsProgram(name_) != GL_FALSE ? name_ : 0); }

private:
    GLuint name_;
};

class SavedVertexArray : SavedState {
public:
    explicit SavedVertexArray(const Device& gl) : SavedState(gl), name_(ask(GL_VERTEX_ARRAY_BINDING)) {}
    ~SavedVertexArray() { gl_.BindVertexArray(name_); }

private:
    GLuint name_;
};

class SavedActiveTexture : SavedState {
public:
    explicit SavedActiveTexture(const Device& gl) : SavedState(gl), unit_(ask(GL_ACTIVE_TEXTURE, GL_TEXTURE0)) {}
    ~SavedActiveTexture() { gl_.ActiveTexture(unit_); }

private:
    GLenum unit_;
};

/// One target of a texture unit, and the unit's sampler. It makes that unit active, so it needs a SavedActiveTexture.
class SavedTexture : SavedState {
public:
    SavedTexture(const Device& gl, GLuint unit, GLenum target);
    ~SavedTexture();

private:
    GLuint unit_;
    GLenum target_;
    GLint texture_ = 0;
    GLint sampler_ = 0;
};

/// The query for what is bound to a texture target.
GLenum bindingOfTexture(GLenum target);

/// Image unit 0.
class SavedImage : SavedState {
public:
    explicit SavedImage(const Device& gl);
    ~SavedImage();

private:
    GLint name_, level_, layered_, layer_, access_, format_;
};

/// One attribute of the bound vertex array, and the buffer binding of the same index.
class SavedAttribute : SavedState {
public:
    SavedAttribute(const Device& gl, GLuint index);
    ~SavedAttribute();

private:
    [[nodiscard]] GLint askAttribute(GLenum name, GLint otherwise = 0) const;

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

/// For the probes: sends drawing to one pixel-aligned rectangle of a framebuffer meanwhile, past anything that would
/// stop it. It is made at start-up alone, and then Device::mayQuery is on.
class DrawingInto : SavedState {
public:
    DrawingInto(const Device& gl, GLuint framebuffer, const std::array<GLint, 4>& rectangle);
    ~DrawingInto();

private:
    Disabled discard_;
    Disabled faceCulling_;
    GLuint framebuffer_;
    GLboolean depthWrites_;
    GLboolean scissorTest_;
    std::array<GLint, 4> scissor_{};
    std::array<GLfloat, 4> viewport_{};
};

}  // namespace terracull::detail
