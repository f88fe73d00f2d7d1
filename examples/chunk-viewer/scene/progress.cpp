#include "scene/progress.hpp"

#include "scene/log.hpp"

namespace viewer {

void Progress::update(std::size_t done, std::size_t total) {
    constexpr double kIntervalSeconds = 2.0;
    if (sinceLine_.seconds() < kIntervalSeconds) return;
    sinceLine_ = {};
    logger().info("{}: {} of {}", task_, done, total);
}

}  // namespace viewer
