// Chunks, region files and save folders.
#include "fixture.hpp"
#include "world/chunk_decoder.hpp"
#include "world/compression.hpp"
#include "world/nbt.hpp"
#include "world/region_file.hpp"

namespace viewer {
namespace {

using namespace samples;
using Regions = FolderTest;

Data chunkOf(const std::string& block) {
    return paletteChunk(3955, {{0, {block}}});
}

TEST(Chunks, EveryIndexWidthDecodesInBothPackings) {
    BlockTable table;
    for (const int version : {2230, 2528, 2529, 3955}) {
        for (int bits = 1; bits <= 12; ++bits) {
            const unsigned size = (1U << (bits - 1)) + 1;
            PaletteSection section{.y = -3, .cells = [=](int i) { return (i * 31U + i / 7) % size; }, .bits = bits};
            for (unsigned i = 0; i < size; ++i) section.names.push_back("mod:block" + std::to_string(i));
            const Column column = decodeChunk(bytesOf(paletteChunk(version, {section})), table).column;
            ASSERT_EQ(column.firstSection, -3);
            for (int i = 0; i < 4096; ++i) {
                ASSERT_EQ(table.name(column.at(i & 15, -48 + (i >> 8), i >> 4 & 15)), section.names[section.cells(i)])
                    << version << ", " << bits << " bits";
            }
        }
    }
}

TEST(Chunks, IndicesMayBeWiderThanThePaletteNeeds) {
    BlockTable table;
    const Data nbt = paletteChunk(2975, {{0, {"air", "stone"}, [](int i) { return i == 4095 ? 1U : 0U; }, 9}});
    const Column column = decodeChunk(bytesOf(nbt), table).column;
    EXPECT_EQ(std::count(column.pages.at(0).begin(), column.pages.at(0).end(), kStone), 1);
    EXPECT_EQ(column.at(15, 15, 15), kStone);
}

TEST(Chunks, NumberedBlocksUseTheirDataAndAddNibbles) {
    BlockTable table;
    const std::array<unsigned, 5> blocks{17 * 16 + 6, 35 * 16 + 14, 1234 * 16, 9 * 16 + 3, 7};
    const Data nbt = numberedChunk({numberedSection(2, [&](int i) { return i < 5 ? blocks[i] : 0; })});
    const Column column = decodeChunk(bytesOf(nbt), table).column;
    const std::array names{"birch_log", "red_wool", "1234", "water", "air"};
    for (int x = 0; x < 5; ++x) EXPECT_EQ(table.name(column.at(x, 32, 0)), names[x]);
}

TEST(Chunks, AnyHeightThatTheGameAllowsIsRead) {
    BlockTable table;
    const Data nbt = paletteChunk(3955, {{-128, {}}, {126, {"stone"}}, {0, {"cave_air"}}, {-127, {"water"}}});
    const Column column = decodeChunk(bytesOf(nbt), table).column;
    EXPECT_EQ(column.bottom(), -2032);
    EXPECT_EQ(column.top(), 2032);
    EXPECT_EQ(column.at(0, -2032, 0), kWater);
    EXPECT_EQ(column.at(0, 0, 0), kAir);
    EXPECT_EQ(column.at(0, 2031, 0), kStone);
}

TEST(Chunks, DamageIsNamed) {
    BlockTable table;
    const auto refused = [&](std::string_view words, const Data& nbt) {
        return failsWith(words, [&] { decodeChunk(bytesOf(nbt), table); });
    };
    EXPECT_TRUE(refused("section Y 128", paletteChunk(3955, {{128, {"stone"}}})));
    EXPECT_TRUE(refused("past the end of its palette", paletteChunk(3955, {{0, {"a", "b"}, [](int) { return 2U; }}})));
    EXPECT_TRUE(refused("do not fit a palette of 2", paletteChunk(3955, {{0, {"a", "b"}}})));
    EXPECT_TRUE(refused("no palette", paletteChunk(3955, {{0, {}, [](int) { return 0U; }}})));
    EXPECT_TRUE(refused("3 bytes, not 4096", numberedChunk({nbtByte("Y", 0) + nbtBytes("Blocks", "abc")})));
    EXPECT_TRUE(refused("McRegion", nbtCompound("", nbtCompound("Level", nbtBytes("Blocks", "abc")))));
    EXPECT_TRUE(refused("has type 8", nbtCompound("", nbtString("sections", "abc"))));
    EXPECT_TRUE(refused("the limit is 1024", numberedChunk(std::vector<Data>(1025))));
    EXPECT_TRUE(refused("unknown NBT type 0", nbtCompound("", big(9, 1) + big(0, 3) + big(0x7FFFFFFF, 4))));
}

TEST(Chunks, NestingIsLimited) {
    Data nbt;
    for (int depth = 0; depth < kMaxNbtDepth; ++depth) nbt = nbtCompound("a", nbt);
    EXPECT_TRUE(Nbt::parse(bytesOf(nbt)).find("a"));
    EXPECT_TRUE(failsWith("limit of 512", [&] { Nbt::parse(bytesOf(nbtCompound("", nbt))); }));
}

TEST(Chunks, InflatedSizeIsLimited) {
    std::vector<std::uint8_t> buffer;
    const Data large(24 << 20, 'a');
    EXPECT_EQ(inflateChunk(2, bytesOf(compress(2, large)), buffer).size(), large.size());
    const Data bomb = compress(1, Data(kMaxChunkBytes + 1, 'a'));
    EXPECT_TRUE(failsWith("128 MiB", [&] { inflateChunk(1, bytesOf(bomb), buffer); }));
    const Data lz4 = "LZ4Block\x20" + little32(1) + little32(kMaxChunkBytes + 1) + little32(0) + "a";
    EXPECT_TRUE(failsWith("128 MiB", [&] { inflateChunk(4, bytesOf(lz4), buffer); }));
}

TEST(Chunks, EveryTruncatedPrefixIsRefused) {
    BlockTable table;
    for (const Data& nbt : chunkOfEachLayout()) {
        EXPECT_GT(decodeChunk(bytesOf(nbt), table).column.sectionCount, 0);
        for (std::size_t size = 0; size < nbt.size(); ++size) {
            // A copy, so that a sanitizer sees a read past its end.
            ASSERT_THROW(decodeChunk(bytesOf(nbt.substr(0, size)), table), WorldError) << size;
        }
    }
}

TEST(RegionFiles, EveryTruncatedPrefixIsEmptyOrDamaged) {
    BlockTable table;
    for (int scheme = 1; scheme <= 4; ++scheme) {
        const Data file = regionFile({{0, {compress(scheme, chunkOfEachLayout()[3]), scheme}}});
        const std::size_t endMarker = scheme == 4 ? 21 : 0;  // It holds no data.
        for (std::size_t size = 0; size <= file.size(); ++size) {
            const RegionFile region(
                [&](std::uint64_t offset, std::uint64_t count) {
                    const Bytes rest = bytesOf(file).first(size).subspan(std::min(offset, size));
                    return std::vector(rest.data(), rest.data() + std::min(count, rest.size()));
                },
                [] { return 0U; });
            ASSERT_EQ(region.has({0, 0}), size >= 4);
            if (size >= file.size() - endMarker) {
                ASSERT_EQ(region.load({0, 0}, table, {}).column.sectionCount, 8);
            } else if (size >= 4) {
                ASSERT_THROW((void)region.load({0, 0}, table, {}), WorldError) << scheme << ", " << size;
            }
        }
    }
}

TEST_F(Regions, LayoutsAndCompressionsMixInOneFile) {
    std::map<int, StoredChunk> chunks;
    for (int scheme = 1; scheme <= 4; ++scheme) {
        const Data stored = compress(scheme, chunkOfEachLayout()[scheme - 1]);
        chunks[scheme] = {stored, scheme};
        chunks[32 + scheme] = {stored, scheme, -1};
        chunks[64 + scheme] = {"", scheme + 128};
        writeFile(folder / ("c." + std::to_string(scheme - 32) + ".66.mcc"), stored);
    }
    writeFile(folder / "r.-1.2.mca", regionFile(chunks));
    for (const unsigned threads : {1U, 3U}) {
        const WorldCounts counts = countWorld(options(), threads);
        EXPECT_EQ(counts.chunks, 12U);
        EXPECT_EQ(counts.sections, 15U);
        EXPECT_EQ(counts.blocks, 3U * (2 * 4096 + 3 * 2730));
        EXPECT_EQ(counts.damagedChunks, 0U);
    }
    EXPECT_EQ(nameAt(World(options("r.-1.2.mca")), -28 * 16, -64, 66 * 16), "mod:rock");
}

TEST_F(Regions, DamagedChunksAreSkippedCountedAndNamedOnce) {
    const Data good = compress(2, chunkOf("stone"));
    Data flipped = compress(4, chunkOf("stone"));
    flipped[17] ^= 1;
    Data file = regionFile({{0, {good}},
                            {1, {good.substr(0, 20)}},
                            {2, {good, 9}},
                            {3, {"", 130}},
                            {4, {flipped, 4}},
                            {5, {good, 2, 1 << 30}}});
    file.replace(6 * 4, 8, big(0x000101, 4) + big(0xFFFF01, 4));
    writeFile(folder / "r.0.0.mca", file);
    const WorldCounts counts = countWorld(options(), 1);
    EXPECT_EQ(counts.chunks, 1U);
    EXPECT_EQ(counts.blocks, 4096U);
    EXPECT_EQ(counts.damagedChunks, 7U);
    const std::array causes{"corrupt",    "compression 9", "c.3.0.mcc",   "checksum",
                            "impossible", "header",        "past the end"};
    ASSERT_EQ(log.size(), causes.size());
    for (std::size_t i = 0; i < log.size(); ++i) {
        EXPECT_NE(log[i].find("r.0.0.mca: skipped damaged chunk (" + std::to_string(i + 1) + ", 0)"),
                  std::string::npos);
        EXPECT_NE(log[i].find(causes[i]), std::string::npos) << log[i];
    }

    log.clear();
    const World world(options());
    EXPECT_EQ(world.damagedChunks(), 0U) << "opening decodes nothing";
    (void)world.viewpoint();
    for (int x = 0; x < 8; ++x) EXPECT_EQ(world.blockAt({x * 16, 0, 0}), x == 0 ? kStone : kAir);
    EXPECT_EQ(world.damagedChunks(), 7U);
    EXPECT_EQ(log.size(), 7U);
}

TEST_F(Regions, DimensionsAreFoundInBothLayouts) {
    const std::vector<std::array<std::string, 4>> cases{
        {"old", "region", "overworld", "dirt"},
        {"old", "DIM-1/region", "nether", "netherrack"},
        {"old", "DIM1/region", "minecraft:the_end", "end_stone"},
        {"new", "dimensions/minecraft/overworld/region", "overworld", "sand"},
        {"new", "dimensions/minecraft/the_nether/region", "the_nether", "basalt"},
        {"new", "dimensions/minecraft/the_end/region", "end", "obsidian"},
        {"new", "dimensions/pack/moon/region", "pack:moon", "clay"}};
    for (const auto& [save, under, dimension, block] : cases) {
        writeChunks({{{0, 0}, chunkOf(block)}}, (std::filesystem::path(save) / under).string());
    }
    for (const auto& [save, under, dimension, block] : cases) {
        EXPECT_EQ(nameAt(World({.path = folder / save, .dimension = dimension}), 0, 0, 0), block);
    }
    EXPECT_TRUE(failsWith("can be: overworld, nether, end, pack:moon",
                          [&] { World({.path = folder / "new", .dimension = "mars"}); }));
}

TEST_F(Regions, StrayAndEmptyFilesChangeNothing) {
    writeChunks({{{-1, -1}, chunkOf("stone")}});
    writeChunks({{{0, 0}, nbtCompound("", nbtList("Entities", {}))}}, "entities");
    writeFile(folder / "region/r.0.0.mca", "");
    writeFile(folder / "region/r.0.1.mca", Data(8192, '\0'));
    writeFile(folder / "level.dat", "");
    for (const char* name :
         {"._r.0.2.mca", "r.0.2 (copy).mca", "r.0.2.mca.bak", "r.0.2.mcr", "r.3.3.mca/x", "r.99999999.0.mca"}) {
        writeFile(folder / "region" / name, Data(9000, 'x'));
    }
    for (const char* path : {"", "region", "region/", "level.dat", "region/r.-1.-1.mca"}) {
        const WorldCounts counts = countWorld(options(path), 1);
        EXPECT_EQ(counts.chunks, 1U) << path;
        EXPECT_EQ(counts.damagedChunks, 0U) << path;
    }
}

TEST_F(Regions, WrongPathsNameTheCause) {
    for (const char* file :
         {"bedrock/db/CURRENT", "a.mcworld", "beta/region/r.0.0.mcr", "saves/one/level.dat", "notes/a.txt",
          "poi/r.0.0.mca", "models/a.vox", "cubic/region3d/0.0.0.3dr", "linear/region/r.0.0.linear"}) {
        writeFile(folder / file, "some text");
    }
    writeFile(folder / "download", "PK\x03\x04...");
    const std::map<std::string, std::string> causes{{"bedrock", "Bedrock"},
                                                    {"a.mcworld", "Bedrock"},
                                                    {"beta", "McRegion"},
                                                    {"beta/region/r.0.0.mcr", "McRegion"},
                                                    {"cubic", "Cubic Chunks"},
                                                    {"linear", "Linear format"},
                                                    {"linear/region/r.0.0.linear", "Linear format"},
                                                    {"download", "zip archive"},
                                                    {"saves", "holds one"},
                                                    {"notes", "no region files"},
                                                    {"notes/a.txt", "not a save folder"},
                                                    {"missing", "no such file"},
                                                    {"poi", "hold no blocks"},
                                                    {"models", "one of the .vox files"},
                                                    {"models/a.vox", "a.vox: this is not a MagicaVoxel file"}};
    for (const auto& entry : causes) {
        EXPECT_TRUE(failsWith(entry.second, [&] { World(options(entry.first)); })) << entry.first;
        EXPECT_TRUE(failsWith(entry.second, [&] { countWorld(options(entry.first), 1); })) << entry.first;
    }
}

}  // namespace
}  // namespace viewer
