#pragma once

#include "app/report.hpp"
#include "scene/scene.hpp"

namespace viewer {

/// The scene's driver and context: names, limits, free memory and the paths chosen.
std::vector<ReportEntry> describeDriver(Scene& scene);

/// Logs the name and version of the current context's driver.
void logDriver();

/// Logs each fault that terracull knows of in the driver, with its cure.
void logFaults(const std::vector<terracull::DriverNote>& faults);

}  // namespace viewer
