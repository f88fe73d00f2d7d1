// Writes pictures. Each function throws UsageError, naming the file and the cause, if it cannot.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace viewer {

/// Refuses a path that plainly cannot be written, before any time is spent on what would go there.
void checkOutputPath(const std::filesystem::path& path);
/// Such as chunk-viewer-N.png, in the working folder, with the lowest N that is free.
std::filesystem::path freshPath(const std::string& stem, const char* extension);

/// `rgb` has the top row first.
void writePng(const std::filesystem::path& path, int width, int height, std::span<const std::uint8_t> rgb);
/// One channel. `values` has the bottom row first.
void writePfm(const std::filesystem::path& path, int width, int height, std::span<const float> values);

}  // namespace viewer
