#pragma once

#include "doctor/findings.hpp"

namespace viewer {

struct RunLimits {
    double seconds = 0.0;         ///< A run that is still at work after this is stopped, and counts as left out.
    double silenceSeconds = 0.0;  ///< One that writes nothing for this long has hung: at work, it logs its progress.
};

/// Runs the finding's command as a process of its own, so that a crash or a hang costs one check alone, and fills the
/// rest of the finding in. The process's log is passed on.
void runCheck(const std::string& program, const RunLimits& limits, Finding& finding);

}  // namespace viewer
