// The log goes to stderr, so that stdout holds results alone. Threads: any.
#pragma once

#include <spdlog/logger.h>

namespace viewer {

/// Writes each message as a bare line.
spdlog::logger& logger();

}  // namespace viewer
