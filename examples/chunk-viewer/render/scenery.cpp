#include "render/scenery.hpp"

#include "render/renderer.hpp"
#include "render/shader_constants.hpp"

namespace viewer {

static_assert(glsl::kDataSways == kSwayBit && glsl::kDataAppearanceMask == kAppearanceMask);

terracull::TerrainDesc terrainDescFor(Scenery scenery, const BlockTable& blocks) {
    if (scenery == Scenery::Plain) return {.shapes = blocks.palette().shapes, .firstBinding = kTerrainBinding};
    terracull::TerrainDesc desc{.shapes = blocks.lookPalette().shapes,
                                .firstBinding = kTerrainBinding,
                                .overlayBits = kOverlayBit,
                                .freeCorners = true};
    if (scenery == Scenery::Swaying) {
        desc.movingBits = kSwayBit;
        desc.padding[static_cast<std::size_t>(terracull::Layer::Cutout)] = glsl::kSwayBlocks;
    }
    return desc;
}

}  // namespace viewer
