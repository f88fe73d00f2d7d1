#include "world/region_file.hpp"

#include "world/chunk_decoder.hpp"
#include "world/compression.hpp"

namespace viewer {
namespace {

constexpr std::uint64_t kSectorBytes = 4096;
constexpr std::uint32_t kHeaderSectors = 2;
constexpr std::uint64_t kPrefixBytes = 5;  // A length, which counts the next byte, and the compression.
constexpr int kExternalFlag = 128;

}  // namespace

RegionFile::RegionFile(Read read) : read_(std::move(read)) {
    const std::vector<std::uint8_t> header = read_(0, kSectorBytes);
    ByteReader reader(header);
    for (std::size_t i = 0; i < header.size() / 4; ++i) locations_[i] = reader.big(4);
}

Column RegionFile::load(glm::ivec2 chunk, BlockTable& table, const ReadExternal& readExternal, bool looks) const {
    const std::uint32_t sector = locations_[slot(chunk)] >> 8;
    if (sector < kHeaderSectors) throw WorldError("its location is inside the file's header");
    const std::vector<std::uint8_t> prefix = read_(sector * kSectorBytes, kPrefixBytes);
    if (prefix.size() < kPrefixBytes) throw WorldError("its location is past the end of the file");
    ByteReader reader(prefix);
    const std::uint32_t length = reader.big(4);
    const int scheme = reader.byte();
    const bool external = (scheme & kExternalFlag) != 0;
    if (!external && (length == 0 || length > kMaxChunkBytes)) {
        throw WorldError("its length of " + std::to_string(length) + " bytes is impossible");
    }
    // This reads one byte more than the length calls for, since some tools leave the compression byte out of it.
    // The table's sector count goes unused: some servers let a chunk run past the 255 sectors that it can state.
    const std::vector<std::uint8_t> stored =
        external ? readExternal() : read_(sector * kSectorBytes + kPrefixBytes, length);
    std::vector<std::uint8_t> buffer;
    return decodeChunk(inflateChunk(scheme & ~kExternalFlag, stored, buffer), table, looks);
}

}  // namespace viewer
