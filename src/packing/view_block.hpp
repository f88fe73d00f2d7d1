// Everything that the shaders know of a view, with the margins that make their tests exact.
#pragma once

#include "packing/layouts.hpp"

#include <terracull/view.hpp>

namespace terracull::detail {

/// All but the stamps, the limits and what depends on the depth source.
layout::TcView packViewBlock(const Camera& camera, const ViewSettings& settings, int subpixelBits);

/// Sets the guard band from how the view has turned since the last frame. A matrix of zeros says that there was none.
void packGuardBand(layout::TcView& view, const glm::mat4& earlierWindowFromEye);

/// How far a host's own float arithmetic can misplace a vertex when the camera's origin is far from the eye.
float originPadding(const layout::TcView& view);

/// The eye's place on a grid of cells. Under a parallel projection it is far off toward the viewer.
glm::ivec3 eyeCell(const layout::TcView& view, const glm::ivec3& sectionSize);

}  // namespace terracull::detail
