#include "world/chunk_decoder.hpp"

#include "world/look_decoder.hpp"
#include "world/look_table.hpp"
#include "world/numbered_section.hpp"
#include "world/palette_entry.hpp"
#include "world/text.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace viewer {
namespace {

constexpr std::int64_t kFirstPaddedVersion = 2529;  // From here on an index never spans two longs.
constexpr std::size_t kMaxSections = 1024;
constexpr std::size_t kMaxPaletteEntries = 65536;
constexpr int kMaxIndexBits = 32;
constexpr std::size_t kLeastBlockBytes = kSectionBlocks / 8;  // Nothing smaller has a bit for each block.

/// The members that hold a section's blocks, whichever version wrote them.
struct StoredSection {
    int y = 0;
    NumberedSection numbered;  // Before 1.13.
    std::vector<BlockId> palette;
    std::vector<BlockId> unusual;  // By entry of the palette, as LookTable::unusual() gives them.
    Bytes indices;
    std::string_view unread;

    [[nodiscard]] bool hasData() const { return numbered.hasBlocks() || !palette.empty(); }
    [[nodiscard]] bool onlyAir() const {
        return !numbered.hasBlocks() &&
               std::all_of(palette.begin(), palette.end(), [](BlockId id) { return id == kAir; });
    }
};

/// `nested` is for the members of `block_states`.
void readSectionMembers(const Nbt& compound, bool nested, BlockTable& table, bool looks, StoredSection& section) {
    compound.forEachMember([&](std::string_view name, const Nbt& value) {
        if (section.numbered.take(name, value)) return;
        if (name == "block_states" && !nested) {
            readSectionMembers(value, true, table, looks, section);
        } else if (name == "BlockStates" || name == "data") {
            section.indices = value.array(Tag::LongArray);
        } else if (name == "Palette" || name == "palette") {
            section.palette.clear();
            section.unusual.clear();
            for (const Nbt& entry : value.elements(kMaxPaletteEntries)) {
                const auto [blockName, state] = readPaletteEntry(entry);
                section.palette.push_back(table.named(blockName, state));
                if (looks) section.unusual.push_back(table.looks().unusual(blockName, state));
            }
        } else if (value.bytes() >= kLeastBlockBytes && name != "SkyLight" && name != "BlockLight" &&
                   name != "biomes") {
            section.unread = name;
        }
    });
}

StoredSection readSection(const Nbt& compound, BlockTable& table, bool looks) {
    StoredSection section;
    readSectionMembers(compound, false, table, looks, section);
    if (!section.hasData()) {
        if (!section.indices.empty()) throw WorldError("a section has block indices but no palette");
        if (section.numbered.hasOtherParts() && section.unread.empty())
            throw WorldError("a section has the data of its blocks but not their numbers");
        return section;
    }
    const std::optional<Nbt> y = compound.find("Y");
    if (!y) throw WorldError("a section has no Y");
    if (y->integer() < kMinSectionY || y->integer() > kMaxSectionY) {
        throw WorldError("section Y " + std::to_string(y->integer()) + " is outside the limit of " +
                         std::to_string(kMinSectionY) + " to " + std::to_string(kMaxSectionY));
    }
    section.y = static_cast<int>(y->integer());
    return section;
}

struct Packing {
    int bits = 0;
    bool padded = false;

    [[nodiscard]] std::size_t longs() const {
        const std::size_t perLong = 64 / bits;
        return padded ? (kSectionBlocks + perLong - 1) / perLong : kSectionBlocks * bits / 64;
    }
};

/// The game uses the narrowest width of 4 bits or more, but other tools choose their own, so the length decides.
Packing findPacking(std::size_t paletteSize, std::size_t longs, bool padded) {
    const int needed = static_cast<int>(std::bit_width(paletteSize - 1));
    for (const bool pad : {padded, !padded}) {
        for (int bits = needed; bits <= kMaxIndexBits; ++bits) {
            if (Packing{bits, pad}.longs() == longs) return {bits, pad};
        }
    }
    throw WorldError("block indices of " + std::to_string(longs) + " longs do not fit a palette of " +
                     std::to_string(paletteSize));
}

void unpackIndexed(Bytes indices, const std::vector<BlockId>& palette, bool padded, BlockId* out) {
    if (palette.size() == 1) {
        std::fill_n(out, kSectionBlocks, palette[0]);
        return;
    }
    const std::size_t longs = indices.size() / 8;
    const Packing packing = findPacking(palette.size(), longs, padded);
    const std::uint64_t mask = (std::uint64_t{1} << packing.bits) - 1;
    std::size_t nextLong = 0;
    std::uint64_t pending = 0;
    int pendingBits = 0;
    for (std::size_t i = 0; i < kSectionBlocks; ++i) {
        std::uint64_t index = pending;
        if (pendingBits >= packing.bits) {
            pending >>= packing.bits;
            pendingBits -= packing.bits;
        } else {
            const std::uint64_t word = bigEndian(indices.subspan(8 * nextLong++, 8));
            const int carried = packing.padded ? 0 : pendingBits;
            index = carried == 0 ? word : pending | word << carried;
            pending = word >> (packing.bits - carried);
            pendingBits = 64 - (packing.bits - carried);
        }
        index &= mask;
        if (index >= palette.size()) throw WorldError("a block index is past the end of its palette");
        out[i] = palette[index];
    }
}

/// A second pass, so that plain loading pays nothing for it.
std::vector<UnusualBlock> findUnusualBlocks(const std::vector<StoredSection>& sections, bool padded, LookTable& table) {
    std::map<int, const StoredSection*> byY;  // Of two at one height the later counts, as it does for blocks.
    for (const StoredSection& section : sections) byY[section.y] = &section;
    std::vector<UnusualBlock> found;
    std::array<BlockId, kSectionBlocks> ids{};
    for (const auto& [y, section] : byY) {
        if (section->numbered.hasBlocks()) {
            section->numbered.unpack([&](int number, int data) { return table.unusual(number, data); }, ids.data());
        } else if (*std::max_element(section->unusual.begin(), section->unusual.end()) != kAir) {
            unpackIndexed(section->indices, section->unusual, padded, ids.data());
        } else {
            continue;
        }
        for (int i = 0; i < static_cast<int>(ids.size()); ++i) {
            if (ids[i] == kAir) continue;
            found.push_back({static_cast<std::int16_t>(y * terracull::kSectionSize + i / 256),
                             static_cast<std::uint8_t>(i % 16), static_cast<std::uint8_t>(i / 16 % 16), ids[i]});
        }
    }
    found.shrink_to_fit();
    return found;
}

bool isFinalStatus(std::string_view status) {
    status.remove_prefix(status.find(':') + 1);
    return status == "full" || status == "postprocessed" || status == "fullchunk" || status == "mobs_spawned";
}

struct StoredChunk {
    std::int64_t dataVersion = 0;
    std::int64_t floorSection = 0;
    bool complete = true;
    std::string_view status, otherBiomes;
    std::optional<Nbt> level, sections, lightOn, biomes;
    std::optional<int> x, z;

    void read(const Nbt& compound) {
        compound.forEachMember([&](std::string_view name, const Nbt& value) {
            if (name == "DataVersion") dataVersion = value.integer();
            if (name == "yPos") floorSection = value.integer();
            if (name == "xPos" && value.isInteger()) x = static_cast<int>(value.integer());
            if (name == "zPos" && value.isInteger()) z = static_cast<int>(value.integer());
            if (name == "Level") level = value;
            if (name == "Sections" || name == "sections") sections = value;
            if (name == "isLightOn") lightOn = value;
            if (name == "Biomes") biomes = value;
            if (name.starts_with("Biomes16")) otherBiomes = name;
            if (name == "Status") {
                status = value.text();
                complete = isFinalStatus(status);
            }
            if (name == "TerrainPopulated") complete = value.integer() != 0;
            if (name == "Blocks") throw WorldError("it has the McRegion layout of Minecraft 1.1 and earlier");
        });
    }
};

/// Sets `unread` as Chunk describes it.
Column decodeColumn(const StoredChunk& chunk, BlockTable& table, bool looks, std::string& unread) {
    Column column{.complete = chunk.complete};
    if (!chunk.sections) {
        if (chunk.level || chunk.x || !chunk.status.empty()) return column;
        throw WorldError("it has no sections, position or status, so it is not terrain");
    }
    if (looks && !chunk.biomes) unread = printable(chunk.otherBiomes);
    std::vector<StoredSection> sections;
    auto floor = static_cast<int>(std::clamp<std::int64_t>(chunk.floorSection, kMinSectionY, kMaxSectionY));
    std::vector<Nbt> compounds = chunk.sections->elements(kMaxSections);
    bool anyRead = false;
    std::string_view unknown;
    for (const Nbt& compound : compounds) {
        StoredSection section = readSection(compound, table, looks);
        floor = std::min(floor, section.y);
        anyRead = anyRead || section.hasData();
        if (!section.unread.empty()) unknown = section.unread;
        if (!section.onlyAir()) sections.push_back(std::move(section));
    }
    if (!unknown.empty()) {
        unread = printable(unknown);
        if (!anyRead) throw WorldError("its sections hold '" + unread + "', which is not a known layout of blocks");
    }
    if (sections.empty()) return column;

    const auto [lowest, highest] =
        std::minmax_element(sections.begin(), sections.end(), [](const auto& a, const auto& b) { return a.y < b.y; });
    column.floorSection = floor;
    column.allocate(lowest->y, highest->y);
    const bool padded = chunk.dataVersion >= kFirstPaddedVersion;
    for (const StoredSection& section : sections) {
        BlockId* out = &column.cell(0, section.y * terracull::kSectionSize, 0);
        if (section.numbered.hasBlocks()) {
            section.numbered.unpack([&](int number, int data) { return table.numbered(number, data); }, out);
        } else {
            unpackIndexed(section.indices, section.palette, padded, out);
        }
    }
    column.trim();
    if (looks && column.sectionCount > 0) {
        ColumnLook look;
        look.unusual = findUnusualBlocks(sections, padded, table.looks());
        decodeLook({chunk.dataVersion, chunk.status, chunk.lightOn, chunk.biomes, std::move(compounds)},
                   table.palette(), column, look);
        column.look = std::make_shared<const ColumnLook>(std::move(look));
    }
    return column;
}

}  // namespace

Chunk decodeChunk(Bytes nbt, BlockTable& table, bool looks) {
    StoredChunk stored;
    stored.read(Nbt::parse(nbt));
    // Before 1.18 everything but the version is one compound down.
    if (const std::optional<Nbt> level = stored.level) stored.read(*level);

    Chunk chunk;
    if (stored.x && stored.z) chunk.position = {*stored.x, *stored.z};
    chunk.column = decodeColumn(stored, table, looks, chunk.unread);
    return chunk;
}

}  // namespace viewer
