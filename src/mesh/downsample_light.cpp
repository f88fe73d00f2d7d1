// Halves light and tints for level of detail.
#include <terracull/mesh.hpp>

#include "mesh/channels.hpp"
#include "mesh/fine_cells.hpp"
#include "mesh/materials.hpp"

namespace terracull {
namespace {

/// Some of the eight values of a coarse cell, the upper ones first.
template <typename Value>
struct FineValues {
    std::array<Value, 8> values{};
    int count = 0;

    void add(Value value) { values[count++] = value; }
};

std::uint32_t meanChannels(const FineValues<std::uint32_t>& fine) {
    detail::Lanes sum = 0;
    for (int i = 0; i < fine.count; ++i) sum += detail::spread(fine.values[i]);
    return detail::meanOf(sum, fine.count);
}

/// The bits of this light are the host's, and a mean of them could be nonsense.
std::uint16_t commonestLight(const FineValues<std::uint16_t>& fine) {
    const auto values = std::span(fine.values).first(static_cast<std::size_t>(fine.count));
    return *std::ranges::max_element(values, {},
                                     [&](std::uint16_t value) { return std::ranges::count(values, value); });
}

/// From the top down: the layer over a coarse cell, its own two, and those of the cell beneath it.
template <typename Value>
using FineLayers = std::array<detail::FineLayer<Value>, 5>;

template <typename Cells, typename Value>
FineLayers<Value> layersDownFrom(const std::array<const Cells*, 8>& children, int x, int y, int z, Value missing) {
    const auto layer = [&](int fineY) {
        return detail::fineLayer(children, x, std::clamp(fineY, -1, detail::kFineSize), z, missing);
    };
    return {layer(2 * y + 2), layer(2 * y + 1), layer(2 * y), layer(2 * y - 1), layer(2 * y - 2)};
}

/// Coarse ground stands higher than the ground that it is made from, so it takes the light that lay on that: else sea
/// beds would brighten with every level, and lamplight fade.
template <typename Value>
FineValues<Value> lightThatCounts(const FineLayers<BlockId>& ids, const FineLayers<Value>& light,
                                  const Palette& palette) {
    const auto isOpen = [&](BlockId id) { return !detail::isSolidCube(detail::materialOf(palette, id)); };
    const auto isFluid = [&](BlockId id) { return detail::fillingOf(detail::materialOf(palette, id), id).has_value(); };
    FineValues<Value> counted;
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t depth = 1; depth < ids.size() && isOpen(ids[1][i]); ++depth) {
            const BlockId id = ids[depth][i];
            const bool surface = isFluid(id) ? !isFluid(ids[depth - 1][i]) && isOpen(ids[depth - 1][i])
                                             : !isOpen(id) || palette.materials[id].form == Material::Form::Shapes;
            if (!surface) continue;
            counted.add(light[std::max<std::size_t>(depth - 1, 1)][i]);
            // The cell that holds a shallow sea's surface lights its bed too, so both count.
            if (!isFluid(id) || depth > 2) break;
        }
    }
    if (counted.count > 0) return counted;
    for (std::size_t i = 0; i < 8; ++i) {
        if (isOpen(ids[1 + i / 4][i % 4])) counted.add(light[1 + i / 4][i % 4]);
    }
    if (counted.count > 0) return counted;
    for (std::size_t i = 0; i < 8; ++i) counted.add(light[1 + i / 4][i % 4]);
    return counted;
}

/// `choose` makes one value of those that count.
template <typename Cells, typename Value, typename Choose>
Cells halveLight(const std::array<const SectionCells*, 8>& blocks, const std::array<const Cells*, 8>& light,
                 const Palette& palette, Value missing, const Choose& choose) {
    return detail::coarseCells<Cells>([&](int x, int y, int z) {
        const FineLayers<Value> values = layersDownFrom(light, x, y, z, missing);
        const Value first = values[0][0];
        if (std::ranges::all_of(values, [&](const auto& layer) { return detail::allAre(layer, first); })) return first;
        return choose(lightThatCounts(layersDownFrom(blocks, x, y, z, BlockId{0}), values, palette));
    });
}

}  // namespace

SectionChannels downsampleLight(const std::array<const SectionCells*, 8>& blocks,
                                const std::array<const SectionChannels*, 8>& light, const Palette& palette,
                                std::uint32_t missing) {
    return halveLight(blocks, light, palette, missing, meanChannels);
}

SectionCells downsampleLight(const std::array<const SectionCells*, 8>& blocks,
                             const std::array<const SectionCells*, 8>& light, const Palette& palette,
                             std::uint16_t missing) {
    return halveLight(blocks, light, palette, missing, commonestLight);
}

SectionChannels downsampleTint(const std::array<const SectionChannels*, 8>& tint, std::uint32_t missing) {
    return detail::coarseCells<SectionChannels>([&](int x, int y, int z) {
        FineValues<std::uint32_t> all;
        for (const int fineY : detail::fineCoordinates(y)) {
            for (const std::uint32_t value : detail::fineLayer(tint, x, fineY, z, missing)) all.add(value);
        }
        return meanChannels(all);
    });
}

}  // namespace terracull
