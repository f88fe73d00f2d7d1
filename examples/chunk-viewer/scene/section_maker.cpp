#include "scene/section_maker.hpp"

namespace viewer {

using terracull::SectionMesh;
using terracull::SectionUpdate;

SectionUpdate SectionMaker::section(const terracull::SectionPos& pos) const {
    terracull::SectionCells cells;
    const Content content = world.fill(pos, cells);
    const bool closed = maxLevel > 0;
    const bool hasFaces = content == Content::Surface || (content == Content::Buried && closed);
    SectionMesh mesh =
        hasFaces ? terracull::meshSection(cells, world.blocks().palette(), {.closed = closed}) : SectionMesh{};
    if (observer && pos.level == 0) observer(pos, hasFaces || content == Content::Buried ? &cells : nullptr, mesh);
    return {.pos = pos, .mesh = std::move(mesh), .leaf = content == Content::Nothing};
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
