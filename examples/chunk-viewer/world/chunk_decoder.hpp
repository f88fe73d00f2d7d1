// Turns the NBT of a Java Edition chunk, from 1.2 to today, into blocks.
#pragma once

#include "world/byte_reader.hpp"
#include "world/column.hpp"

namespace viewer {

struct Chunk {
    Column column;
    std::optional<glm::ivec2> position;  ///< Where it says that it lies. Some tools leave that out, or get it wrong.
    std::string unread;                  ///< An unknown member that may hold blocks or biomes, if there is one.
};

/// Throws WorldError for a chunk that is damaged. With `looks`, a column that has blocks has a look too.
Chunk decodeChunk(Bytes nbt, BlockTable& table, bool looks = false);

/// A chunk's position, for messages.
inline std::string positionText(glm::ivec2 pos) {
    return "(" + std::to_string(pos.x) + ", " + std::to_string(pos.y) + ")";
}

}  // namespace viewer
