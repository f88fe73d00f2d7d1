#pragma once

#include "terrain/quad_drawer.hpp"
#include "terrain/section_store.hpp"

namespace terracull::detail {

/// Terrain::drawUnculled(). The CPU walks the tree, lists the ranges and sorts; no compute shader takes part.
void drawUnculled(const SectionStore& sections, const QuadDrawer::Scope& scope, const ViewFrame& view, Layer layer);

}  // namespace terracull::detail
