#include "world/region_file.hpp"

#include "world/compression.hpp"

#include <chrono>
#include <thread>

namespace viewer {
namespace {

constexpr std::uint64_t kSectorBytes = 4096;
constexpr std::uint32_t kHeaderSectors = 2;
constexpr std::uint64_t kPrefixBytes = 5;  // A length, which counts the next byte, and the compression.
constexpr int kExternalFlag = 128;
constexpr int kLoadAttempts = 6;
constexpr std::chrono::milliseconds kFirstLoadPause{2};  // It doubles for each attempt.

}  // namespace

/// One attempt to load a chunk.
class RegionFile::Loader {
public:
    Loader(const RegionFile& file, glm::ivec2 pos, BlockTable& table, const ReadExternal& readExternal)
        : file_(file), pos_(pos), table_(table), readExternal_(readExternal), location_(readLocation()) {}

    [[nodiscard]] Chunk load(bool looks) const {
        if (location_ == 0) throw WorldError("it has left the file since that was opened");
        Chunk chunk = decodeAt(location_, pos_, looks);
        // The game gives a chunk's old sectors to another only after it has changed the table.
        if (readLocation() != location_) throw WorldError("it keeps moving while the file is written to");
        if (chunk.position && slot(*chunk.position) != slot(pos_) && isAnothers(*chunk.position)) {
            throw WorldError("its sectors hold chunk " + positionText(*chunk.position));
        }
        return chunk;
    }

    [[nodiscard]] bool fileChanged() const {
        return file_.stamp_() != file_.openedStamp_ || readLocation() != file_.locations_[slot(pos_)];
    }

private:
    [[nodiscard]] std::uint32_t readLocation() const {
        const std::vector<std::uint8_t> entry = file_.read_(static_cast<std::uint64_t>(slot(pos_)) * 4, 4);
        return entry.size() == 4 ? static_cast<std::uint32_t>(bigEndian(entry)) : 0;
    }

    [[nodiscard]] Chunk decodeAt(std::uint32_t location, glm::ivec2 pos, bool looks) const {
        const std::uint32_t sector = location >> 8;
        if (sector < kHeaderSectors) throw WorldError("its location is inside the file's header");
        const std::vector<std::uint8_t> prefix = file_.read_(sector * kSectorBytes, kPrefixBytes);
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
            external ? readExternal_(pos) : file_.read_(sector * kSectorBytes + kPrefixBytes, length);
        std::vector<std::uint8_t> buffer;
        return decodeChunk(inflateChunk(scheme & ~kExternalFlag, stored, buffer), table_, looks);
    }

    /// For a chunk that gives another slot's position as its own. Either it is that slot's chunk, or a tool wrote it
    /// without care for the position, and then the game goes by the table.
    [[nodiscard]] bool isAnothers(glm::ivec2 claimed) const {
        const Locations now = file_.readLocations();
        if (now[slot(claimed)] >> 8 == location_ >> 8) return true;
        if (!fileChanged()) return false;
        // The table may lag behind the sectors. But a position that a third chunk gives as well means nothing.
        for (int i = 0; i < kSlots; ++i) {
            if (now[i] == 0 || now[i] >> 8 == location_ >> 8 || i == slot(claimed)) continue;
            const glm::ivec2 other = (pos_ & ~(kSide - 1)) + glm::ivec2(i % kSide, i / kSide);
            try {
                return decodeAt(now[i], other, false).position != claimed;
            } catch (const WorldError&) {
                break;
            }
        }
        return true;
    }

    const RegionFile& file_;
    glm::ivec2 pos_;
    BlockTable& table_;
    const ReadExternal& readExternal_;
    std::uint32_t location_;
};

RegionFile::RegionFile(Read read, Stamp stamp)
    : read_(std::move(read)), stamp_(std::move(stamp)), openedStamp_(stamp_()), locations_(readLocations()) {}

RegionFile::Locations RegionFile::readLocations() const {
    const std::vector<std::uint8_t> header = read_(0, kSectorBytes);
    ByteReader reader(header);
    Locations locations{};
    for (std::size_t i = 0; i < header.size() / 4; ++i) locations[i] = reader.big(4);
    return locations;
}

Chunk RegionFile::load(glm::ivec2 chunk, BlockTable& table, const ReadExternal& readExternal, bool looks) const {
    std::optional<std::uint64_t> stampAtFailure;
    for (int attempt = 0;; ++attempt) {
        const Loader loader(*this, chunk, table, readExternal);
        try {
            return loader.load(looks);
        } catch (const WorldError&) {
            // A write that is under way looks like damage. Once the file is at rest, it is damage.
            const std::uint64_t stamp = stamp_();
            if (attempt + 1 == kLoadAttempts || stamp == stampAtFailure || !loader.fileChanged()) throw;
            stampAtFailure = stamp;
        }
        std::this_thread::sleep_for(kFirstLoadPause * (1 << attempt));
    }
}

}  // namespace viewer
