#pragma once

#include <terracull/error.hpp>

#include <sstream>

namespace terracull::detail {

template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::ostringstream text;
    // Otherwise a lack of memory would just cut the text short.
    text.exceptions(std::ios::badbit);
    (text << ... << parts);
    return text.str();
}

/// Throws an Error whose message is `parts` in a row. A message names the value and the limit.
template <typename... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

}  // namespace terracull::detail
