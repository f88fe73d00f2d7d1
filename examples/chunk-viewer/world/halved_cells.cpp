#include "world/halved_cells.hpp"

namespace viewer {

LevelTarget LevelCells::emplace(Ids ids) {
    blocks = std::make_unique<terracull::SectionCells>();
    light = ids == Ids::Look ? std::make_unique<terracull::SectionChannels>() : nullptr;
    return {*blocks, light.get()};
}

LevelCells halveEight(const std::array<LevelCells, 8>& children, const BlockTable& table, Ids ids, Light open) {
    std::array<const terracull::SectionCells*, 8> blocks{};
    std::array<const terracull::SectionChannels*, 8> light{};
    for (std::size_t i = 0; i < children.size(); ++i) {
        blocks[i] = children[i].blocks.get();
        light[i] = children[i].light.get();
    }
    const terracull::Palette palette = ids == Ids::Look ? table.lookPalette() : table.palette();
    LevelCells halved;
    const LevelTarget target = halved.emplace(ids);
    target.blocks = terracull::downsample(blocks, palette);
    if (target.light != nullptr) *target.light = terracull::downsampleLight(blocks, light, palette, channelsOf(open));
    return halved;
}

}  // namespace viewer
