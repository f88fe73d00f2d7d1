#include "world/look_cells.hpp"

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;

constexpr int kBlendRadius = 2;
constexpr int kBlendSide = SectionCells::kSide + 2 * kBlendRadius;
constexpr Biome kNoColumn = UINT8_MAX;
constexpr std::size_t kLayerCells = std::size_t{SectionCells::kSide} * SectionCells::kSide;

using BiomeLayer = std::array<std::array<Biome, kBlendSide>, kBlendSide>;

BiomeLayer gatherBiomes(const Surroundings& around, int y) {
    BiomeLayer layer;
    for (int z = 0; z < kBlendSide; ++z) {
        for (int x = 0; x < kBlendSide; ++x) {
            const Surroundings::Place place = around.place(x - 1 - kBlendRadius, z - 1 - kBlendRadius);
            layer[z][x] =
                place.look != nullptr ? place.look->biomes.at(place.x, around.columnY(y), place.z) : kNoColumn;
        }
    }
    return layer;
}

/// A tint's red, green and blue and a weight of 1, in 16 bits each, so that one addition sums all four.
std::uint64_t widened(std::uint32_t tint) {
    return (tint & 0xFF) | (tint & 0xFF00) << 8 | std::uint64_t{tint & 0xFF0000} << 16 | std::uint64_t{1} << 48;
}

std::uint32_t meanTint(std::uint64_t sum) {
    const auto weight = std::max(static_cast<std::uint32_t>(sum >> 48), 1U);
    std::uint32_t tint = 0xFF000000U;
    for (int channel = 0; channel < 3; ++channel)
        tint |= (static_cast<std::uint32_t>(sum >> 16 * channel & 0xFFFF) + weight / 2) / weight << 8 * channel;
    return tint;
}

/// The mean over a square around each cell. Missing columns have no weight, so the world's edge keeps its colour.
void blendLayer(const BiomeLayer& biomes, std::size_t tint, std::uint32_t* out) {
    std::array<std::array<std::uint64_t, SectionCells::kSide>, kBlendSide> rowSums{};
    Biome previous = kNoColumn;
    std::uint64_t value = 0;
    for (int z = 0; z < kBlendSide; ++z) {
        std::array<std::uint64_t, kBlendSide + 1> before{};
        for (int x = 0; x < kBlendSide; ++x) {
            const Biome biome = biomes[z][x];
            if (biome != previous) value = biome == kNoColumn ? 0 : widened(biomeTints(biome)[tint]);
            previous = biome;
            before[x + 1] = before[x] + value;
        }
        for (int x = 0; x < SectionCells::kSide; ++x) rowSums[z][x] = before[x + 2 * kBlendRadius + 1] - before[x];
    }
    std::uint64_t lastSum = 0;
    std::uint32_t mean = meanTint(lastSum);
    for (int z = 0; z < SectionCells::kSide; ++z) {
        for (int x = 0; x < SectionCells::kSide; ++x) {
            std::uint64_t sum = 0;
            for (int row = z; row <= z + 2 * kBlendRadius; ++row) sum += rowSums[row][x];
            if (sum != lastSum) mean = meanTint(sum);
            lastSum = sum;
            *out++ = sum == 0 ? biomeTints(kPlains)[tint] : mean;
        }
    }
}

void repeatLayerBelow(int y, LookCells& cells) {
    for (terracull::SectionChannels& tint : cells.tints)
        std::copy_n(&tint.at(-1, y - 1, -1), kLayerCells, &tint.at(-1, y, -1));
}

}  // namespace

void fillTints(const Surroundings& around, LookCells& cells) {
    const Surroundings::Place own = around.place(0, 0);
    const Biome first = own.look != nullptr ? own.look->biomes.at(0, around.columnY(0), 0) : kPlains;
    bool even = true;
    bool cubic = false;
    for (int i = 0; i < 9; ++i) {
        const ColumnLook* look = around.place((i % 3 - 1) * kSectionSize, (i / 3 - 1) * kSectionSize).look;
        if (look == nullptr) continue;
        even = even && look->biomes.allAre(first, around.columnY(-1), around.columnY(kSectionSize));
        cubic = cubic || look->biomes.variesWithHeight();
    }
    // Most sections lie within one biome.
    if (even) {
        fillEvenTints(first, cells);
        return;
    }

    BiomeLayer biomes{};
    for (int y = -1; y <= kSectionSize; ++y) {
        // A biome is at least four blocks tall.
        const BiomeLayer below = biomes;
        if (y == -1 || (cubic && y % 4 == 0)) biomes = gatherBiomes(around, y);
        if (y > -1 && biomes == below) {
            repeatLayerBelow(y, cells);
            continue;
        }
        for (std::size_t tint = 0; tint < kTintCount; ++tint)
            blendLayer(biomes, tint, &cells.tints[tint].at(-1, y, -1));
    }
}

void fillEvenTints(Biome biome, LookCells& cells) {
    for (std::size_t tint = 0; tint < kTintCount; ++tint) cells.tints[tint].values.fill(biomeTints(biome)[tint]);
}

void fillDistantTints(const ColumnGrid& grid, const terracull::SectionPos& pos, LookCells& cells) {
    const int size = 1 << pos.level;
    std::optional<glm::ivec2> heldPos;
    ColumnGrid::Placed held;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const glm::ivec2 block = (glm::ivec2(pos.x, pos.z) * kSectionSize + glm::ivec2(x, z)) * size + size / 2;
            if (heldPos != block >> 4) held = grid.column(block >> 4, std::min(pos.level, kMaxColumnLevel), Ids::Look);
            heldPos = block >> 4;
            const DistantLook look = held.column ? held.column->distant : DistantLook{};
            const int sampleX = ((held.mirrored.x ? ~block.x : block.x) & 15) / 4;
            const int sampleZ = ((held.mirrored.y ? ~block.y : block.y) & 15) / 4;
            const auto tints = biomeTints(look.biomes[sampleZ * 4 + sampleX]);
            for (std::size_t tint = 0; tint < kTintCount; ++tint) cells.tints[tint].at(x, -1, z) = tints[tint];
        }
    }
    for (int y = 0; y <= kSectionSize; ++y) repeatLayerBelow(y, cells);
}

}  // namespace viewer
