// One function for each command of docs/viewer.md. Each returns the exit status, or throws.
#pragma once

#include "scene/options.hpp"

namespace viewer {

inline constexpr int kExitDone = 0;
inline constexpr int kExitWrongPixels = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitNoGl = 3;

int runWindow(const Options& options);
int runInfo(const Options& options);
int runRender(const Options& options);
/// Stands in for a window that cannot be opened, and logs `reason`.
int renderInstead(Options options, const char* reason);
int runVerify(const Options& options);
int runBench(const Options& options);
int runFly(const Options& options);
int runDoctor(const Options& options);
int runFullDoctor(const Options& options);

}  // namespace viewer
