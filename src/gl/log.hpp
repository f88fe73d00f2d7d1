#pragma once

#include <terracull/context.hpp>

namespace terracull::detail {

/// Sends warnings to stderr.
LogCallback defaultLog();

}  // namespace terracull::detail
