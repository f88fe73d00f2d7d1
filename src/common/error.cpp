#include <terracull/error.hpp>

namespace terracull {

const char* errorName(ErrorCode code) noexcept {
    switch (code) {
        case ErrorCode::InvalidArgument: return "InvalidArgument";
        case ErrorCode::InvalidCamera: return "InvalidCamera";
        case ErrorCode::InvalidBounds: return "InvalidBounds";
        case ErrorCode::RangePastBuffer: return "RangePastBuffer";
        case ErrorCode::FieldOverflow: return "FieldOverflow";
        case ErrorCode::CoordinateOutOfRange: return "CoordinateOutOfRange";
        case ErrorCode::TooManyPasses: return "TooManyPasses";
        case ErrorCode::StaleHandle: return "StaleHandle";
        case ErrorCode::NoCamera: return "NoCamera";
        case ErrorCode::OutOfOrder: return "OutOfOrder";
        case ErrorCode::UnusableDepth: return "UnusableDepth";
        case ErrorCode::ShaderFailed: return "ShaderFailed";
        case ErrorCode::UnsupportedContext: return "UnsupportedContext";
        case ErrorCode::LimitExceeded: return "LimitExceeded";
        case ErrorCode::BudgetExceeded: return "BudgetExceeded";
        case ErrorCode::OutOfMemory: return "OutOfMemory";
        case ErrorCode::GlFailed: return "GlFailed";
    }
    return "Unknown";
}

Error::Error(ErrorCode code, const std::string& message)
    : std::runtime_error(std::string(errorName(code)) + ": " + message), code_(code) {}

}  // namespace terracull
