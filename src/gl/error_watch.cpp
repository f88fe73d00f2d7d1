#include "gl/error_watch.hpp"

#include "common/fail.hpp"

#include <utility>

namespace terracull::detail {
namespace {

const char* glErrorName(GLenum error) {
    switch (error) {
        case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
        case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
        case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
        case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
        case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
        case GL_STACK_OVERFLOW: return "GL_STACK_OVERFLOW";
        case GL_STACK_UNDERFLOW: return "GL_STACK_UNDERFLOW";
        case GL_CONTEXT_LOST: return "GL_CONTEXT_LOST";
        default: return "an unknown error";
    }
}

bool canAlwaysRaiseAgain(GLenum error) {
    return error == GL_INVALID_ENUM || error == GL_INVALID_VALUE || error == GL_INVALID_OPERATION;
}

void raiseAgain(const Device& gl, GLenum error) {
    const MutedDebugOutput muted(gl);
    if (error == GL_INVALID_ENUM) gl.DepthFunc(GL_NONE);
    if (error == GL_INVALID_VALUE) gl.Scissor(0, 0, -1, -1);
    if (error == GL_INVALID_OPERATION) gl.InvalidateNamedFramebufferData(UINT32_MAX, 0, nullptr);
    // Clears nothing, and fails if the framebuffer that refused a draw is still bound.
    if (error == GL_INVALID_FRAMEBUFFER_OPERATION) gl.Clear(0);
}

}  // namespace

// A debug group has its own copy of the message controls, which goes with it (OpenGL 4.6, section 20.6).
MutedDebugOutput::MutedDebugOutput(const Device& gl) : gl_(gl) {
    gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, "terracull: an error is expected");
    gl.DebugMessageControl(GL_DEBUG_SOURCE_API, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
}

ErrorWatch::ErrorWatch(const Device& gl, When when) : gl_(gl), open_(gl.mayQuery || when == When::Always) {
    if (!open_) return;
    if (gl.openWatches > 0) {
        ofOuterWatch_ = take();
    } else {
        ofHost_ = drain();
        for (const GLenum error : ofHost_) {
            if (error == GL_NO_ERROR || canAlwaysRaiseAgain(error)) continue;
            gl.log(LogLevel::Warning, concat("an earlier GL call left ", glErrorName(error), ", which is now read"));
        }
    }
    ++gl.openWatches;
}

ErrorWatch::~ErrorWatch() {
    if (!open_) return;
    --gl_.openWatches;
    if (ofOuterWatch_ != GL_NO_ERROR || gl_.openWatches == 0) gl_.unreportedError = ofOuterWatch_;
    for (const GLenum error : ofHost_) {
        if (error != GL_NO_ERROR && error != GL_CONTEXT_LOST) raiseAgain(gl_, error);
    }
}

ErrorWatch::Errors ErrorWatch::drain() const {
    Errors errors{};
    for (GLenum& error : errors) {
        error = gl_.GetError();
        if (error == GL_NO_ERROR || error == GL_CONTEXT_LOST) break;
    }
    return errors;
}

GLenum ErrorWatch::take() const {
    if (!open_) return GL_NO_ERROR;
    const GLenum fresh = drain()[0];
    const GLenum earlier = std::exchange(gl_.unreportedError, GL_NO_ERROR);
    return earlier != GL_NO_ERROR ? earlier : fresh;
}

void ErrorWatch::check(std::string_view doing) const {
    failIfError(take(), doing);
}

void ErrorWatch::checkDraws() {
    const GLenum error = take();
    if (error != GL_INVALID_OPERATION && error != GL_INVALID_FRAMEBUFFER_OPERATION)
        return failIfError(error, "drawing");
    ofHost_.back() = error;
    gl_.log(LogLevel::Warning, concat("a draw was refused with ", glErrorName(error),
                                      "; check the program, the vertex array and the framebuffer"));
}

void ErrorWatch::failIfError(GLenum error, std::string_view doing) const {
    if (error == GL_NO_ERROR) return;
    fail(error == GL_OUT_OF_MEMORY ? ErrorCode::OutOfMemory : ErrorCode::GlFailed, gl_.driver.renderer, " gave ",
         glErrorName(error), " while ", doing, "; a debug context names the call");
}

}  // namespace terracull::detail
