// What the world tests share: a scratch folder, a log and ways to look at a world.
#pragma once

#include "samples.hpp"
#include "world/byte_reader.hpp"
#include "world/world.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <mutex>
#include <random>

namespace viewer {

inline Bytes bytesOf(const samples::Data& data) {
    return {reinterpret_cast<const std::uint8_t*>(data.data()), data.size()};
}

template <typename Action>
testing::AssertionResult failsWith(std::string_view words, Action action) {
    try {
        action();
    } catch (const WorldError& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message is: " << error.what();
    }
    return testing::AssertionFailure() << "there was no error";
}

/// Calls visit(cell) for a section and its shell.
template <typename Visit>
void forEachCell(Visit visit) {
    for (int y = -1; y <= 16; ++y) {
        for (int z = -1; z <= 16; ++z) {
            for (int x = -1; x <= 16; ++x) visit(glm::ivec3(x, y, z));
        }
    }
}

/// All air where fill() writes nothing.
inline terracull::SectionCells cellsOf(const World& world, const terracull::SectionPos& pos) {
    terracull::SectionCells cells;
    return world.fill(pos, cells) >= Content::Buried ? cells : terracull::SectionCells{};
}

inline std::string nameAt(const World& world, int x, int y, int z) {
    return world.blocks().name(world.blockAt({x, y, z}));
}

class FolderTest : public testing::Test {
protected:
    ~FolderTest() override { std::filesystem::remove_all(folder); }

    /// Writes chunks, given by position, as zlib region files.
    void writeChunks(const std::map<std::pair<int, int>, samples::Data>& chunks, const std::string& under = "region") {
        std::map<std::string, std::map<int, samples::StoredChunk>> regions;
        for (const auto& [pos, nbt] : chunks) {
            const std::string name =
                "r." + std::to_string(pos.first >> 5) + "." + std::to_string(pos.second >> 5) + ".mca";
            regions[name][(pos.second & 31) * 32 + (pos.first & 31)] = {samples::compress(2, nbt)};
        }
        for (const auto& [name, region] : regions)
            samples::writeFile(folder / under / name, samples::regionFile(region));
    }

    WorldOptions options(const std::string& path = "") {
        return {.path = folder / path, .log = [this](const std::string& line) {
                    const std::lock_guard lock(logMutex_);
                    log.push_back(line);
                }};
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("Mörk värld 世界 " + std::to_string(std::random_device()()));
    std::vector<std::string> log;

private:
    std::mutex logMutex_;
};

class RealWorlds : public testing::Test {
protected:
    void SetUp() override {
        const char* path = std::getenv("TERRACULL_WORLDS");
        if (path == nullptr || *path == '\0') GTEST_SKIP() << "TERRACULL_WORLDS is not set";
        folder = path;
    }

    std::ifstream rowsOf(const char* table) {
        std::ifstream rows(folder / table);
        std::string header;
        EXPECT_TRUE(std::getline(rows, header)) << table;
        return rows;
    }

    std::filesystem::path folder;
};

}  // namespace viewer
