// Finds out what a path holds, and reads files. Nothing here writes.
#pragma once

#include "world/world_error.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace viewer {

/// UTF-8, for messages.
std::string pathText(const std::filesystem::path& path);

/// Up to `count` bytes from `offset`: fewer where the file ends. Throws WorldError.
std::vector<std::uint8_t> readBytes(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t count);
/// Throws WorldError, also for a file larger than `limitBytes`.
std::vector<std::uint8_t> readWholeFile(const std::filesystem::path& path, std::uint64_t limitBytes);
/// A value that changes when the file is written to or replaced; 0 if it is gone.
std::uint64_t fileStamp(const std::filesystem::path& path);

struct RegionPath {
    std::filesystem::path path;
    int x = 0;  ///< In regions of 32 by 32 chunks.
    int z = 0;
};

/// One of the two is set.
struct WorldFiles {
    std::optional<std::filesystem::path> vox;
    std::vector<RegionPath> regions;
};

/// Throws WorldError, naming what the path holds instead and what to do about it.
WorldFiles findWorldFiles(const std::filesystem::path& path, const std::string& dimension);

}  // namespace viewer
