#pragma once

#include "app/report.hpp"
#include "scene/scene.hpp"

namespace viewer {

/// The scene's driver and context: names, limits, free memory and the paths chosen.
std::vector<ReportEntry> describeDriver(Scene& scene);

/// Logs each fault that terracull knows of in the driver, with its cure.
void logFaults(const terracull::DriverInfo& driver);

}  // namespace viewer
