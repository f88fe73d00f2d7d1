#include "scene/section_maker.hpp"

#include "world/buried_blocks.hpp"

namespace viewer {
namespace {

using terracull::SectionMesh;
using terracull::SectionUpdate;

SectionUpdate meshCells(const SectionMaker& maker, const terracull::SectionPos& pos, Content content,
                        const terracull::SectionCells& cells, const terracull::Palette& palette,
                        terracull::MeshOptions options) {
    options.closed = maker.maxLevel > 0;
    const bool hasFaces = content == Content::Surface || (content == Content::Buried && options.closed);
    SectionMesh mesh;
    if (hasFaces)
        mesh = terracull::meshSection(options.closed ? withEvenWalls(cells, palette) : cells, palette, options);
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

}  // namespace viewer
