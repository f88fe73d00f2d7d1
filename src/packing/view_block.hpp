// Everything that the shaders know of a view, with the margins that make their tests exact.
#pragma once

#include "packing/layouts.hpp"

#include <terracull/view.hpp>

namespace terracull::detail {

/// The room that level 0 of the pyramid takes, for a viewport of this size.
glm::ivec2 pyramidBaseFor(const glm::ivec2& size);

/// All but the stamps, the limits and what depends on the depth source.
layout::TcView packViewBlock(const Camera& camera, const ViewSettings& settings, int subpixelBits);

/// Sets how far overlays are lifted, and widens the margins by as much. `depthBits` is TerrainDesc::depthBits.
void packLift(layout::TcView& view, const ClipConvention& clip, int depthBits);

/// Sets the guard band from how the view has turned since the last frame. A matrix of zeros says that there was none.
void packGuardBand(layout::TcView& view, const glm::mat4& earlierWindowFromEye);

/// From the camera's origin to the anchor. A host's vertices are floats of that size, and round accordingly.
float originDistance(const layout::TcView& view);

/// The eye's place on a grid of cells. Under a parallel projection it is far off toward the viewer.
/// `inParts` counts each cell as layout::kCellParts.
glm::ivec3 eyeCell(const layout::TcView& view, const glm::ivec3& sectionSize,
                   const glm::vec3& gridOffset = glm::vec3(0.0F), bool inParts = false);

}  // namespace terracull::detail
