#include "gl/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

namespace terracull::detail {

LogCallback defaultLog() {
    // Kept out of spdlog's registry, which is global.
    auto logger = std::make_shared<spdlog::logger>("terracull", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    return [logger](LogLevel level, std::string_view message) {
        if (level == LogLevel::Warning) logger->log(spdlog::level::warn, {message.data(), message.size()});
    };
}

}  // namespace terracull::detail
