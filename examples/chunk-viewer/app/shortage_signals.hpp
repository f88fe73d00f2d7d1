#pragma once

namespace viewer {

/// Turns the signals that follow from a lack of disk or memory into errors. POSIX only.
void handleShortageSignals();

}  // namespace viewer
