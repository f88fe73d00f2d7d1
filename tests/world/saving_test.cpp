// Region files that are written to while they are open, and chunks that are wrong about where they lie.
#include "fixture.hpp"
#include "world/region_file.hpp"

namespace viewer {
namespace {

using namespace samples;

/// Its blocks are named for `x`, and it says that it lies at (`claimedX`, 0).
StoredChunk labelledChunk(int x, std::optional<int> claimedX, int dataVersion = 3955) {
    const Data position = claimedX ? nbtPosition(*claimedX, 0) : "";
    return {compress(2, paletteChunk(dataVersion, {{0, {"mod:" + std::to_string(x)}}}, "full", position))};
}

using Claim = std::optional<int> (*)(int x);
constexpr Claim kTrueClaim = [](int x) { return std::optional(x); };
constexpr Claim kZeroClaim = [](int) { return std::optional(0); };
constexpr Claim kNoClaim = [](int) { return std::optional<int>(); };

/// Chunks `first` to `last` along X, a sector each.
Data rowOfChunks(int first, int last, Claim claim = kTrueClaim) {
    std::map<int, StoredChunk> chunks;
    for (int x = first; x <= last; ++x) chunks[x] = labelledChunk(x, claim(x), x % 2 == 0 ? 3955 : 2566);
    return regionFile(chunks);
}

class Saving : public FolderTest {
protected:
    /// A second later each time, since a file's time may be too coarse to tell two writes apart.
    void save(const Data& file, const char* name = "r.0.0.mca") {
        writeFile(folder / name, file);
        std::filesystem::last_write_time(folder / name, time_ += std::chrono::seconds(1));
    }

    /// The label of what shows at each of chunks 0 to 5, or '-'.
    static std::string labels(const World& world, int firstX = 0) {
        std::string row;
        for (int x = firstX; x < firstX + 6; ++x) {
            const std::string name = nameAt(world, x * 16, 0, 0);
            row += name == "air" ? "-" : name.substr(4);
        }
        return row;
    }

    [[nodiscard]] std::ptrdiff_t linesWith(std::string_view words) const {
        return std::count_if(log.begin(), log.end(), [&](const auto& line) { return line.find(words) != line.npos; });
    }

private:
    std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

TEST_F(Saving, ChunksAreFollowedToOtherSectors) {
    for (const Claim claim : {kTrueClaim, kZeroClaim, kNoClaim}) {
        save(rowOfChunks(1, 4, claim));
        const World grown(options());
        const World replaced(options());
        save(rowOfChunks(0, 5, claim));
        EXPECT_EQ(labels(grown), "-1234-") << "new chunks wait for the next opening";
        save(rowOfChunks(0, 4, claim), "next");
        std::filesystem::rename(folder / "next", folder / "r.0.0.mca");
        EXPECT_EQ(labels(replaced), "-1234-");
        EXPECT_EQ(grown.damagedChunks() + replaced.damagedChunks(), 0U);
    }
}

TEST_F(Saving, ChunksThatLeaveAreNamed) {
    for (const Claim claim : {kTrueClaim, kNoClaim}) {
        log.clear();
        save(rowOfChunks(0, 5, claim));
        const World shrunk(options());
        const World deleted(options());
        save(rowOfChunks(2, 4, claim));
        EXPECT_EQ(labels(shrunk), "--234-");
        EXPECT_EQ(linesWith("has left the file"), 3);
        std::filesystem::remove(folder / "r.0.0.mca");
        EXPECT_EQ(labels(deleted), "------");
        EXPECT_EQ(deleted.damagedChunks(), 6U);
    }
}

TEST_F(Saving, HalfASaveShowsNoChunkInTheWrongPlace) {
    const Data before = rowOfChunks(1, 4);
    const Data after = rowOfChunks(0, 4);
    for (const auto& [table, sectors] : {std::pair{before, after}, {after, before}}) {
        log.clear();
        save(before);
        const World world(options());
        save(table.substr(0, 8192) + sectors.substr(8192));
        EXPECT_EQ(labels(world), "------");
        EXPECT_GE(linesWith("its sectors hold chunk ("), 3);
    }
}

TEST_F(Saving, AFileAtRestGoesByItsTableAndSaysSo) {
    for (const Claim claim : {kZeroClaim, Claim([](int x) { return std::optional(5 - x); })}) {
        log.clear();
        save(rowOfChunks(0, 5, claim));
        EXPECT_EQ(labels(World(options())), "012345");
        EXPECT_EQ(linesWith("gives its position as ("), 1);
    }
    log.clear();
    save(rowOfChunks(0, 5), "r.1.0.mca");
    EXPECT_EQ(labels(World(options("r.1.0.mca")), 32), "012345");
    EXPECT_EQ(linesWith("chunk (32, 0) gives its position as (0, 0)"), 1);
}

TEST_F(Saving, OfTwoEntriesForOneChunkOnlyItsOwnCounts) {
    Data file = rowOfChunks(0, 3);
    file.replace(4, 4, file.substr(12, 4));
    save(file);
    EXPECT_EQ(labels(World(options())), "0-23--");
    EXPECT_EQ(linesWith("skipped damaged chunk (1, 0): its sectors hold chunk (3, 0)"), 1);
}

TEST(SavingFiles, ASaveMayLandBetweenAnyTwoReads) {
    BlockTable table;
    for (const Claim claim : {kTrueClaim, kNoClaim}) {
        const Data before = rowOfChunks(1, 3, claim);
        const Data after = rowOfChunks(0, 3, claim);
        for (const std::size_t tornReads : {0, 1, 2}) {
            for (std::size_t firstNew = 1; firstNew < 8; ++firstNew) {
                std::size_t reads = 0;
                const auto phase = [&] { return reads <= firstNew ? 0U : reads <= firstNew + tornReads ? 1U : 2U; };
                const auto read = [&](std::uint64_t offset, std::uint64_t count) {
                    ++reads;
                    const Data file = std::array{before, after.substr(0, 8200), after}[phase()];
                    const Data part = file.substr(std::min<std::size_t>(offset, file.size()), count);
                    return std::vector<std::uint8_t>(part.begin(), part.end());
                };
                const Column column = RegionFile(read, phase).load({2, 0}, table, {}).column;
                EXPECT_EQ(table.name(column.at(0, 0, 0)), "mod:2") << tornReads << ", " << firstNew;
            }
        }
    }
}

}  // namespace
}  // namespace viewer
