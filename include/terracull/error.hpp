// The one exception type of the library, beside std::bad_alloc. A call that throws either leaves sections, passes and
// settings as they were, except that a store's commit() and Streamer::update() keep what they did before. If the cause
// is a lack of memory or a failed GL call, the frame may have ended too: start again from cullEarly().
// Threads: any.
#pragma once

#include <terracull/export.h>

#include <stdexcept>
#include <string>

namespace terracull {

enum class ErrorCode {
    InvalidArgument = 1,
    InvalidCamera,         ///< A degenerate or non-finite matrix or origin.
    InvalidBounds,         ///< Inverted, non-finite or oversized bounds.
    RangePastBuffer,       ///< A range ends past the buffer size that the host stated.
    FieldOverflow,         ///< A value does not fit its packed field, such as a facing mask or an output base.
    CoordinateOutOfRange,  ///< A position outside what a key or a record holds.
    TooManyPasses,
    StaleHandle,         ///< The section, pass, range or owner behind a handle is gone.
    NoCamera,            ///< A view was culled before it had a camera.
    OutOfOrder,          ///< A call out of the frame's order.
    UnusableDepth,       ///< A depth source of the wrong kind, size or sample count.
    ShaderFailed,        ///< The driver rejected one of the library's shaders; the message holds its log.
    UnsupportedContext,  ///< No current context, or one that lacks something; the message names it.
    LimitExceeded,       ///< A documented limit of the library or the driver.
    BudgetExceeded,      ///< The memory budget that the host set.
    OutOfMemory,         ///< The driver could not allocate.
    GlFailed,            ///< GL reported an error in one of the library's calls.
};

/// The enumerator's name, such as "StaleHandle".
TERRACULL_API const char* errorName(ErrorCode code) noexcept;

class TERRACULL_API Error : public std::runtime_error {
public:
    /// what() is the code's name, a colon and `message`.
    Error(ErrorCode code, const std::string& message);
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace terracull
