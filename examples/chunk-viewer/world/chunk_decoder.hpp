// Turns the NBT of a Java Edition chunk, from 1.2 to today, into blocks.
#pragma once

#include "world/byte_reader.hpp"
#include "world/column.hpp"

namespace viewer {

/// Throws WorldError for a chunk that is damaged. With `looks`, a column that has blocks has a look too.
Column decodeChunk(Bytes nbt, BlockTable& table, bool looks = false);

}  // namespace viewer
