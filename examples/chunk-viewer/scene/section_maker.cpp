#include "scene/section_maker.hpp"

namespace viewer {
namespace {

using terracull::SectionMesh;
using terracull::SectionUpdate;

SectionUpdate meshCells(const SectionMaker& maker, const terracull::SectionPos& pos, Content content,
                        const terracull::SectionCells& cells, const terracull::Palette& palette,
                        terracull::MeshOptions options) {
    options.closed = maker.maxLevel > 0 && maker.world.needsClosing(pos.level);
    const bool hasFaces = content == Content::Surface || (content == Content::Buried && options.closed);
    SectionMesh mesh = hasFaces ? terracull::meshSection(cells, palette, options) : SectionMesh{};
    if (maker.observer && pos.level == 0)
        maker.observer(pos, hasFaces || content == Content::Buried ? &cells : nullptr, mesh);
    return {.pos = pos, .mesh = std::move(mesh), .leaf = content == Content::Nothing};
}

}  // namespace

SectionUpdate SectionMaker::section(const terracull::SectionPos& pos) const {
    if (scenery == Scenery::Plain) {
        terracull::SectionCells cells;
        const Content content = world.fill(pos, cells);
        return meshCells(*this, pos, content, cells, world.blocks().palette(), {});
    }
    thread_local LookCells cells;
    const Content content = world.fillLook(pos, cells);
    const std::array<const terracull::SectionChannels*, 3> tints{&cells.tints[0], &cells.tints[1], &cells.tints[2]};
    return meshCells(*this, pos, content, cells.blocks, world.blocks().lookPalette(),
                     {.smoothLight = &cells.light, .tints = tints});
}

std::vector<SectionUpdate> SectionMaker::column(int x, int z) const {
    const Extent extent = world.extent();
    const std::optional<World::Span> span =
        maxLevel == 0 ? world.columnSpan(x, z) : World::Span{extent.min.y >> maxLevel, extent.max.y >> maxLevel};
    std::vector<SectionUpdate> updates;
    if (!span) return updates;
    for (int y = span->min; y <= span->max; ++y) {
        SectionUpdate update = section({x, y, z, maxLevel});
        const bool hasFiner = maxLevel > 0 && !update.leaf;
        if (hasFiner || (update.mesh && update.mesh->quadCount() > 0)) updates.push_back(std::move(update));
    }
    return updates;
}

}  // namespace viewer
