// Loads an area whole and at level 0, which takes no streaming.
#pragma once

#include "scene/area.hpp"
#include "scene/section_maker.hpp"

namespace viewer {

/// Level 0 sections, inclusive. Empty if `min` is above `max`.
struct SectionBox {
    glm::ivec3 min{0};
    glm::ivec3 max{-1};
};

/// Returns the box of the area's blocks. The maker's observer is shown each section of it once.
SectionBox loadColumns(terracull::Terrain& terrain, const SectionMaker& maker, const Area& area, unsigned threads);

}  // namespace viewer
