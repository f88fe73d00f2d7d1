// Turns the failure of a GL call into an exception, without taking the host's own errors from it.
#pragma once

#include "gl/device.hpp"

#include <array>
#include <string_view>

namespace terracull::detail {

/// Watches the calls made while it lives. Watches nest: an error belongs to the innermost that was open at the time.
///
/// GL has one list of errors and no way to look without taking. So the outermost watch takes what the host has left
/// there, and raises the same errors again when it ends. The few that no harmless call raises go to the log.
class ErrorWatch {
public:
    enum class When {
        IfAllowed,  ///< Not for a host that has opted out of queries.
        Always,     ///< For what a steady frame never does, such as allocating.
    };

    explicit ErrorWatch(const Device& gl, When when = When::IfAllowed);
    ErrorWatch(const ErrorWatch&) = delete;
    ErrorWatch& operator=(const ErrorWatch&) = delete;
    ~ErrorWatch();

    /// Whether a call has failed since the watch began, or since this was last asked.
    [[nodiscard]] bool sawFailure() const { return take() != GL_NO_ERROR; }
    /// Throws OutOfMemory or GlFailed if one has.
    void check(std::string_view doing) const;
    /// The same, except where GL refused a draw for the host's program, vertex array or framebuffer. A host can live
    /// through such a frame, as it would with a draw of its own, so it gets a warning and the GL error instead.
    void checkDraws();

private:
    using Errors = std::array<GLenum, 8>;  // GL has no more kinds, and lists each once.

    [[nodiscard]] Errors drain() const;
    [[nodiscard]] GLenum take() const;
    void failIfError(GLenum error, std::string_view doing) const;

    const Device& gl_;
    bool open_;
    Errors ofHost_{};
    GLenum ofOuterWatch_ = GL_NO_ERROR;
};

/// Keeps errors that are expected out of the host's debug output meanwhile.
class MutedDebugOutput {
public:
    explicit MutedDebugOutput(const Device& gl);
    MutedDebugOutput(const MutedDebugOutput&) = delete;
    MutedDebugOutput& operator=(const MutedDebugOutput&) = delete;
    ~MutedDebugOutput() { gl_.PopDebugGroup(); }

private:
    const Device& gl_;
};

}  // namespace terracull::detail
