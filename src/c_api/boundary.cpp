#include "c_api/boundary.hpp"

#include "common/fail.hpp"

#include <cstdio>
#include <new>

namespace terracull::c_api {
namespace {

static_assert(static_cast<TcStatus>(ErrorCode::InvalidArgument) == TC_ERROR_INVALID_ARGUMENT);
static_assert(static_cast<TcStatus>(ErrorCode::GlFailed) == TC_ERROR_GL_FAILED);

// Not a std::string: keeping a message must not need memory, and MinGW mishandles thread-local destructors in a DLL.
thread_local char lastError[4096];

TcStatus remember(TcStatus status, const char* what) noexcept {
    std::snprintf(lastError, sizeof lastError, "%s: %s", tcStatusName(status), what);
    return status;
}

}  // namespace

TcStatus statusOfCurrentException() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        std::snprintf(lastError, sizeof lastError, "%s", error.what());
        return static_cast<TcStatus>(error.code());
    } catch (const std::bad_alloc& error) {
        return remember(TC_ERROR_OUT_OF_HOST_MEMORY, error.what());
    } catch (const std::exception& error) {
        return remember(TC_ERROR_UNEXPECTED, error.what());
    } catch (...) {
        return remember(TC_ERROR_UNEXPECTED, "an exception of unknown type");
    }
}

void failNull(const char* name) {
    detail::fail(ErrorCode::InvalidArgument, name, " is null");
}

void failEnum(const char* name, std::uint32_t value, std::uint32_t last) {
    detail::fail(ErrorCode::InvalidArgument, name, " is ", value, "; the highest is ", last);
}

void checkStructSize(const char* name, std::size_t given, std::size_t known) {
    // The size of a pointer is the commonest slip, and no struct is that small.
    if (given > sizeof(void*) && given <= known && given % sizeof(std::uint32_t) == 0) return;
    detail::fail(ErrorCode::InvalidArgument, name, " has a structSize of ", given, ", where terracull ", tcVersion(),
                 " has ", known,
                 ": it was not initialised with its own size, or comes from the header of a later release");
}

}  // namespace terracull::c_api

const char* tcStatusName(TcStatus status) {
    switch (status) {
        case TC_OK: return "Ok";
        case TC_ERROR_OUT_OF_HOST_MEMORY: return "OutOfHostMemory";
        case TC_ERROR_UNEXPECTED: return "Unexpected";
        default: return terracull::errorName(static_cast<terracull::ErrorCode>(status));
    }
}

const char* tcLastError() {
    return terracull::c_api::lastError;
}

const char* tcVersion() {
    return TERRACULL_VERSION;
}
