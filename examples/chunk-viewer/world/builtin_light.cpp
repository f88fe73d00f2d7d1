#include "world/builtin_light.hpp"

namespace viewer {

ColumnLight castLight(const Column& column, const BlockTable& table) {
    constexpr std::size_t kLayer = 256;
    const std::span<const Appearance> looks = table.appearances();
    std::vector<ColumnLight::Cells> sections(column.pages.size());

    std::array<int, kLayer> glow{};
    for (std::size_t section = 0; section < sections.size(); ++section) {
        for (std::size_t i = 0; i < kSectionBlocks; ++i) {
            const BlockKind kind = looks[column.pages[section][i]].kind;
            int& level = glow[i % kLayer];
            level = kind == BlockKind::Solid      ? 0
                    : kind == BlockKind::Emissive ? kMaxLightLevel
                                                  : std::max(level - 1, 0);
            sections[section][i] = makeLight(0, level);
        }
    }

    ColumnLight light;
    std::array<int, kLayer> sky{};
    sky.fill(kMaxLightLevel);
    std::array<bool, kLayer> roofed{};
    for (std::size_t section = sections.size(); section-- > 0;) {
        for (std::size_t i = kSectionBlocks; i-- > 0;) {
            int& level = sky[i % kLayer];
            if (level == 0) continue;
            const BlockKind kind = looks[column.pages[section][i]].kind;
            if (kind == BlockKind::Solid) {
                roofed[i % kLayer] = true;
                level = std::max(level - kRockFade, 0);
            } else if (roofed[i % kLayer] || kind == BlockKind::Leaves || kind == BlockKind::Water) {
                --level;
            }
            if (kind == BlockKind::Slab) roofed[i % kLayer] = true;
            sections[section][i] |= makeLight(level, 0);
        }
        light.addBelow(column.firstSection + static_cast<int>(section), sections[section]);
    }
    return light;
}

}  // namespace viewer
