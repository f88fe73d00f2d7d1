// One Anvil region file: a table of 32 by 32 locations, then chunks in sectors of 4 KiB.
#pragma once

#include "world/column.hpp"

#include <array>
#include <functional>

namespace viewer {

class RegionFile {
public:
    static constexpr int kSide = 32;

    /// Returns up to `count` bytes of the file from `offset`.
    using Read = std::function<std::vector<std::uint8_t>(std::uint64_t offset, std::uint64_t count)>;
    /// Returns the `.mcc` file that holds the chunk being loaded.
    using ReadExternal = std::function<std::vector<std::uint8_t>()>;

    /// Reads the table of locations, or as much of it as there is.
    explicit RegionFile(Read read);

    /// Only the low five bits of a chunk's position count.
    [[nodiscard]] bool has(glm::ivec2 chunk) const { return locations_[slot(chunk)] != 0; }
    /// Throws WorldError for a damaged chunk. `looks` is as in WorldOptions.
    [[nodiscard]] Column load(glm::ivec2 chunk, BlockTable& table, const ReadExternal& readExternal,
                              bool looks = false) const;

private:
    static constexpr std::size_t kSlots = std::size_t{kSide} * kSide;
    static int slot(glm::ivec2 chunk) { return (chunk.y & (kSide - 1)) * kSide + (chunk.x & (kSide - 1)); }

    Read read_;
    std::array<std::uint32_t, kSlots> locations_{};
};

}  // namespace viewer
