#include "scene/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>

namespace viewer {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("chunk-viewer", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%v");
        return made;
    }();
    return instance;
}

}  // namespace viewer
