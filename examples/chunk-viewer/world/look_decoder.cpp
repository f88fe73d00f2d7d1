#include "world/look_decoder.hpp"

#include <bit>
#include <map>

namespace viewer {
namespace {

constexpr std::int64_t kFirstLightFlagVersion = 1952;  // 1.14
constexpr std::int64_t kFirstCubicBiomesVersion = 2203;
constexpr std::int64_t kFirstAnyHeightVersion = 2685;
constexpr std::size_t kFlatBiomes = 256;
constexpr std::size_t kSectionBiomes = 64;
constexpr std::size_t kLightBytes = kSectionBlocks / 2;

struct SectionLook {
    std::optional<Nbt> sky, block, biomes;
};
using SectionLooks = std::map<int, SectionLook>;

SectionLooks findSectionLooks(const std::vector<Nbt>& sections) {
    SectionLooks found;
    for (const Nbt& compound : sections) {
        SectionLook section;
        std::optional<Nbt> y;
        compound.forEachMember([&](std::string_view name, const Nbt& value) {
            if (name == "Y") y = value;
            if (name == "SkyLight") section.sky = value;
            if (name == "BlockLight") section.block = value;
            if (name == "biomes") section.biomes = value;
        });
        if (!section.sky && !section.block && !section.biomes) continue;
        // Light reaches one section further than blocks do.
        if (!y || y->integer() < kMinSectionY - 1 || y->integer() > kMaxSectionY + 1) {
            throw WorldError("a section's Y is missing or out of range");
        }
        found[static_cast<int>(y->integer())] = section;
    }
    return found;
}

ColumnBiomes readNumberedBiomes(const Nbt& array, std::int64_t dataVersion, int floorSection) {
    const std::size_t width = array.tag() == Tag::ByteArray ? 1 : 4;
    const Bytes bytes = array.array(width == 1 ? Tag::ByteArray : Tag::IntArray);
    const std::size_t count = bytes.size() / width;
    if (count == 0) return {};  // The game has not chosen them yet.

    const std::size_t sections = width == 4 && count % kSectionBiomes == 0 ? count / kSectionBiomes : 0;
    const bool anyHeight = dataVersion >= kFirstAnyHeightVersion && sections > 0 && sections <= 256;
    const bool flat = count == kFlatBiomes && (width == 1 || dataVersion < kFirstCubicBiomesVersion);
    if (!flat && sections != 16 && !anyHeight) {
        throw WorldError("the biome array has " + std::to_string(count) + " entries, which fits no layout");
    }
    ColumnBiomes biomes{std::vector<Biome>(count), flat, floorSection};
    for (std::size_t i = 0; i < count; ++i) {
        biomes.cells[i] = biomeNumbered(static_cast<std::int64_t>(bigEndian(bytes.subspan(i * width, width))));
    }
    return biomes;
}

/// Indices are as narrow as the palette allows, and never span two longs.
void unpackBiomes(const Nbt& compound, std::span<Biome> out) {
    std::vector<Biome> palette;
    if (const std::optional<Nbt> names = compound.find("palette")) {
        for (const Nbt& name : names->elements(kSectionBlocks)) palette.push_back(biomeNamed(name.text()));
    }
    if (palette.empty()) throw WorldError("a section's biomes have no palette");
    if (palette.size() == 1) {
        std::fill(out.begin(), out.end(), palette[0]);
        return;
    }
    const std::optional<Nbt> data = compound.find("data");
    const Bytes longs = data ? data->array(Tag::LongArray) : Bytes();
    const auto bits = static_cast<std::size_t>(std::bit_width(palette.size() - 1));
    const std::size_t perLong = 64 / bits;
    if (longs.size() / 8 != (kSectionBiomes + perLong - 1) / perLong) {
        throw WorldError("biome indices of " + std::to_string(longs.size() / 8) + " longs do not fit a palette of " +
                         std::to_string(palette.size()));
    }
    for (std::size_t i = 0; i < kSectionBiomes; ++i) {
        const std::uint64_t word = bigEndian(longs.subspan(i / perLong * 8, 8));
        const std::uint64_t index = word >> i % perLong * bits & ((std::uint64_t{1} << bits) - 1);
        if (index >= palette.size()) throw WorldError("a biome index is past the end of its palette");
        out[i] = palette[index];
    }
}

ColumnBiomes readNamedBiomes(const SectionLooks& sections) {
    ColumnBiomes biomes;
    for (const auto& [y, section] : sections) {
        if (!section.biomes) continue;
        if (biomes.cells.empty()) biomes.firstSection = y;
        biomes.cells.resize(static_cast<std::size_t>(y - biomes.firstSection + 1) * kSectionBiomes, kPlains);
        unpackBiomes(*section.biomes, std::span(biomes.cells).last(kSectionBiomes));
    }
    return biomes;
}

/// Empty if there is none.
Bytes lightArray(const std::optional<Nbt>& array) {
    if (!array) return {};
    const Bytes bytes = array->array(Tag::ByteArray);
    if (bytes.size() != kLightBytes) {
        throw WorldError("a light array has " + std::to_string(bytes.size()) + " bytes, not " +
                         std::to_string(kLightBytes));
    }
    return bytes;
}

bool anyLight(const SectionLooks& sections, std::optional<Nbt> SectionLook::*kind) {
    bool any = false;
    for (const auto& [y, section] : sections) {
        const Bytes bytes = lightArray(section.*kind);
        any = any || std::any_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte != 0; });
    }
    return any;
}

/// Turns the light of the section above into the sky light of one that stores none. The game leaves out sections of
/// open air, where the layer above goes on, but also those that are dark throughout, as under level ground.
void inheritSkyLight(const Column& column, int sectionY, const terracull::Palette& palette, ColumnLight::Cells& cells) {
    constexpr std::size_t kLayer = 256;
    std::array<Light, kLayer> layer{};
    for (std::size_t i = 0; i < kLayer; ++i) layer[i] = makeLight(skyLevel(cells[i]), 0);
    const int page = sectionY - column.firstSection;
    const bool blocked = page >= 0 && page < column.sectionCount && layer != decltype(layer){};
    for (std::size_t first = cells.size(); first > 0;) {
        first -= kLayer;
        for (std::size_t i = 0; blocked && i < kLayer; ++i) {
            if (isSolidCube(palette.materials[column.pages[page][first + i]])) layer[i] = 0;
        }
        std::copy(layer.begin(), layer.end(), &cells[first]);
    }
}

/// Without a sky array, it keeps the sky light that `cells` has.
void unpackLight(Bytes sky, Bytes block, ColumnLight::Cells& cells) {
    for (std::size_t i = 0; i < sky.size(); ++i) {
        cells[2 * i] = makeLight(sky[i] & 15, 0);
        cells[2 * i + 1] = makeLight(sky[i] >> 4, 0);
    }
    for (std::size_t i = 0; i < block.size(); ++i) {
        cells[2 * i] |= makeLight(0, block[i] & 15);
        cells[2 * i + 1] |= makeLight(0, block[i] >> 4);
    }
}

/// False if the chunk says that it is not lit. Its arrays may still hold what spilled in from its neighbours.
bool mayBeLit(const StoredLook& stored) {
    if (stored.lightOn) return stored.lightOn->integer() != 0;
    if (stored.dataVersion >= kFirstLightFlagVersion) return false;
    constexpr std::array<std::string_view, 5> kBeforeLight{"empty", "base", "carved", "liquid_carved", "decorated"};
    return std::find(kBeforeLight.begin(), kBeforeLight.end(), stored.status) == kBeforeLight.end();
}

ColumnLight readLight(const StoredLook& stored, const SectionLooks& sections, const Column& column,
                      const terracull::Palette& palette) {
    // The biome tells the dimension even where a folder of regions is opened without its save.
    const std::optional<std::uint8_t> glow = biomeGlow(column.distant.biomes[0]);
    if (!mayBeLit(stored) || sections.empty()) return ColumnLight(glow.value_or(kDaylight));
    const bool anySky = anyLight(sections, &SectionLook::sky);
    const bool anyBlock = anyLight(sections, &SectionLook::block);
    const bool skyless = glow && !anySky;
    ColumnLight light(skyless ? *glow : kDaylight);
    // Older chunks always have arrays, which tools that compute no light leave as zeros.
    if (!stored.lightOn && !anySky && !(anyBlock && (glow || column.complete))) return light;

    ColumnLight::Cells cells;
    cells.fill(light.open());
    // One section more, so that block light does not go on under the lowest.
    const int lowest = std::min(sections.begin()->first, column.firstSection) - 1;
    for (int y = sections.rbegin()->first; y >= lowest; --y) {
        const auto found = sections.find(y);
        const SectionLook section = found == sections.end() ? SectionLook{} : found->second;
        const Bytes sky = skyless ? Bytes() : lightArray(section.sky);
        if (!anySky) {
            cells.fill(light.open());
        } else if (sky.empty()) {
            inheritSkyLight(column, y, palette, cells);
        }
        unpackLight(sky, lightArray(section.block), cells);
        light.addBelow(y, cells);
    }
    return light;
}

std::array<Biome, 16> surfaceBiomes(const Column& column, const ColumnBiomes& biomes) {
    std::array<Biome, 16> surface{};
    for (int i = 0; i < 16; ++i) {
        const int x = i % 4 * 4 + 2;
        const int z = i / 4 * 4 + 2;
        int y = column.top() - 1;
        while (y > column.bottom() && column.cell(x, y, z) == kAir) --y;
        surface[i] = biomes.at(x, y, z);
    }
    return surface;
}

}  // namespace

void decodeLook(const StoredLook& stored, const terracull::Palette& palette, Column& column, ColumnLook& look) {
    const auto attempt = [](std::string& damage, const auto& read) {
        try {
            read();
        } catch (const WorldError& error) {
            damage = error.what();
        }
    };
    SectionLooks sections;
    attempt(look.lightDamage, [&] { sections = findSectionLooks(stored.sections); });
    if (!stored.biomes) look.biomeDamage = look.lightDamage;
    attempt(look.biomeDamage, [&] {
        look.biomes = stored.biomes
                          ? readNumberedBiomes(*stored.biomes, stored.dataVersion, column.floorSection.value_or(0))
                          : readNamedBiomes(sections);
    });
    column.distant.biomes = surfaceBiomes(column, look.biomes);
    attempt(look.lightDamage, [&] { look.light = readLight(stored, sections, column, palette); });
    column.distant.light = look.light.open();
}

}  // namespace viewer
