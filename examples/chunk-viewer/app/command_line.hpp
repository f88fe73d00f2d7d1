#pragma once

#include "scene/options.hpp"

namespace viewer {

/// None after printing the help or the version. Throws UsageError.
std::optional<Options> parseCommandLine(int argc, const char* const* argv);

}  // namespace viewer
