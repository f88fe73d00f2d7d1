#include "world/biomes.hpp"

#include "world/text.hpp"

#include <map>

namespace viewer {
namespace {

struct BiomeRow {
    std::array<std::uint32_t, kTintCount> colours;  // 0xRRGGBB
    std::string_view members;                       // Names from 1.18 on, and numbers from before.
    std::optional<std::uint8_t> glow = std::nullopt;
};

constexpr std::uint32_t kClearWater = 0x4880E0;

// No block is tinted whose own colour is brighter than the first row's, so that row is light.
constexpr auto kBiomeRows = std::to_array<BiomeRow>({
    {{0x8CBC60, 0x70AA40, kClearWater}, "plains"},
    {{0x88B470, 0x6AA454, kClearWater}, "ocean deep_ocean river lush_caves the_void 0 7 24 127 175"},
    {{0x88B470, 0x6AA454, 0x48D0E8}, "warm_ocean deep_warm_ocean 44 47"},
    {{0x88B470, 0x6AA454, 0x48ACE8}, "lukewarm_ocean deep_lukewarm_ocean 45 48"},
    {{0x88B470, 0x6AA454, 0x4464D4}, "cold_ocean deep_cold_ocean 46 49"},
    {{0x7CB094, 0x5C9C78, 0x404CC8}, "frozen_ocean deep_frozen_ocean frozen_river 10 11 50"},
    {{0x74BC58, 0x56AA3C, kClearWater}, "forest flower_forest 4 18 132"},
    {{0x82B868, 0x66A64C, kClearWater}, "birch_forest old_growth_birch_forest 27 28 155 156"},
    {{0x58843C, 0x50A038, kClearWater}, "dark_forest 29 157"},
    {{0x788474, 0x849078, 0x748CA0}, "pale_garden"},
    {{0xB0D464, 0xACD064, 0x5CB4E8}, "cherry_grove"},
    {{0x80B86C, 0x60A650, 0x2860CC}, "meadow"},
    {{0x80B480, 0x62A064, kClearWater}, "taiga old_growth_pine_taiga old_growth_spruce_taiga 5 19 32 33 133 160 161"},
    {{0x86B288, 0x68A06C, kClearWater},
     "windswept_hills windswept_gravelly_hills windswept_forest stony_shore 3 20 25 34 131 162"},
    {{0x7CB094, 0x5C9C78, kClearWater},
     "snowy_plains ice_spikes grove snowy_slopes frozen_peaks jagged_peaks 12 13 140"},
    {{0x7CB094, 0x5C9C78, 0x4464D4}, "snowy_taiga snowy_beach 26 30 31 158"},
    {{0x96BA54, 0x7CA830, kClearWater}, "stony_peaks"},
    {{0x6C7840, 0x687438, 0x60806C}, "swamp 6 134"},
    {{0x6C7840, 0x88AC30, 0x408070}, "mangrove_swamp"},
    {{0x58C440, 0x38B820, kClearWater},
     "jungle sparse_jungle bamboo_jungle mushroom_fields 14 15 21 22 23 149 151 168 169"},
    {{0xBCB458, 0xA8A034, kClearWater}, "desert savanna savanna_plateau windswept_savanna 2 17 35 36 130 163 164"},
    {{0x948450, 0x9C8450, kClearWater}, "badlands wooded_badlands eroded_badlands 37 38 39 165 166 167"},
    {{0xBCB458, 0xA8A034, kClearWater},
     "nether_wastes soul_sand_valley crimson_forest warped_forest basalt_deltas 8 170 171 172 173",
     7},
    {{0x88B470, 0x6AA454, kClearWater},
     "the_end small_end_islands end_midlands end_highlands end_barrens 9 40 41 42 43",
     11},
});

struct BiomeIndex {
    BiomeIndex() {
        for (std::size_t row = 0; row < kBiomeRows.size(); ++row) {
            for (const std::string_view member : split(kBiomeRows[row].members, " ")) {
                const std::optional<std::uint8_t> number = parseNumber<std::uint8_t>(member);
                (number ? byNumber[*number] : byName[member]) = static_cast<Biome>(row);
            }
        }
    }

    std::array<Biome, 256> byNumber{};
    std::map<std::string_view, Biome> byName;
};

const BiomeIndex& biomeIndex() {
    static const BiomeIndex index;
    return index;
}

}  // namespace

Biome biomeNamed(std::string_view name) {
    const auto found = biomeIndex().byName.find(withoutDefaultNamespace(name));
    return found == biomeIndex().byName.end() ? kPlains : found->second;
}

Biome biomeNumbered(std::int64_t number) {
    return number >= 0 && number <= UINT8_MAX ? biomeIndex().byNumber[number] : kPlains;
}

std::array<std::uint32_t, kTintCount> biomeTints(Biome biome) {
    std::array<std::uint32_t, kTintCount> tints = kBiomeRows[biome].colours;
    for (std::uint32_t& tint : tints) tint = 0xFF000000U | (tint & 0xFF) << 16 | (tint & 0xFF00) | tint >> 16;
    return tints;
}

std::optional<std::uint8_t> biomeGlow(Biome biome) {
    return kBiomeRows[biome].glow;
}

}  // namespace viewer
