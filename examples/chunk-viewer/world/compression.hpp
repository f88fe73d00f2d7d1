// The four ways in which a region file stores a chunk.
#pragma once

#include "world/byte_reader.hpp"

#include <vector>

namespace viewer {

inline constexpr std::size_t kMaxChunkBytes = std::size_t{128} << 20;
inline constexpr int kZlibScheme = 2;

/// `scheme` is 1 for gzip, 2 zlib, 3 none or 4 LZ4. Bytes after the stream's end are ignored. The result is a view of
/// `stored` or of `buffer`. Throws WorldError.
Bytes inflateChunk(int scheme, Bytes stored, std::vector<std::uint8_t>& buffer);

}  // namespace viewer
