#pragma once

#include "scene/options.hpp"

namespace viewer {

/// For a .vox file without --radius or --tile: the options, with a radius that holds all of the scene clear of the
/// fog, or with the largest there is and a line in the log. Any others come back as they are. Throws WorldError.
Options coveringWholeScene(Options options);

}  // namespace viewer
