// One Anvil region file: a table of 32 by 32 locations, then chunks in sectors of 4 KiB.
// The game may be saving it, so docs/worlds.md says how a chunk is known to be the right one.
#pragma once

#include "world/chunk_decoder.hpp"

#include <array>
#include <functional>

namespace viewer {

class RegionFile {
public:
    static constexpr int kSide = 32;

    /// Returns up to `count` bytes of the file from `offset`.
    using Read = std::function<std::vector<std::uint8_t>(std::uint64_t offset, std::uint64_t count)>;
    /// Returns a value that changes when the file is written to.
    using Stamp = std::function<std::uint64_t()>;
    /// Returns the `.mcc` file that holds a chunk.
    using ReadExternal = std::function<std::vector<std::uint8_t>(glm::ivec2 chunk)>;

    /// Reads the table of locations, or as much of it as there is.
    RegionFile(Read read, Stamp stamp);

    /// Whether the file had the chunk when it was opened. Only the low five bits of a chunk's position count.
    [[nodiscard]] bool has(glm::ivec2 chunk) const { return locations_[slot(chunk)] != 0; }
    /// The chunk as it is now. Throws WorldError for one that is damaged or gone. `looks` is as in WorldOptions.
    [[nodiscard]] Chunk load(glm::ivec2 chunk, BlockTable& table, const ReadExternal& readExternal,
                             bool looks = false) const;

private:
    static constexpr int kSlots = kSide * kSide;
    static int slot(glm::ivec2 chunk) { return (chunk.y & (kSide - 1)) * kSide + (chunk.x & (kSide - 1)); }
    using Locations = std::array<std::uint32_t, kSlots>;
    class Loader;

    [[nodiscard]] Locations readLocations() const;

    Read read_;
    Stamp stamp_;
    std::uint64_t openedStamp_;
    Locations locations_;
};

}  // namespace viewer
