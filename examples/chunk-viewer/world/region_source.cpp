#include "world/region_source.hpp"

#include "world/compression.hpp"
#include "world/region_file.hpp"

#include <glm/common.hpp>

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace viewer {
namespace {

constexpr int kRegionShift = 5;
constexpr int kMaxRegion = kMaxSectionXz >> kRegionShift;

class RegionSource final : public ColumnSource {
public:
    RegionSource(const std::vector<RegionPath>& paths, BlockTable& table, LogSink log, bool looks)
        : table_(table), log_(std::move(log)), looks_(looks) {
        for (const RegionPath& region : paths) add(region);
        const std::vector<glm::ivec2> chunks = positions();
        if (chunks.empty()) return;
        ColumnRect rect{chunks[0], chunks[0]};
        for (const glm::ivec2 chunk : chunks) rect = {glm::min(rect.min, chunk), glm::max(rect.max, chunk)};
        extent_ = {{rect.min.x, kMinSectionY, rect.min.y}, {rect.max.x, kMaxSectionY, rect.max.y}};
    }

    Column load(glm::ivec2 pos) const override {
        if (!mayHold({pos, pos})) return {};
        const Region& region = *find(pos >> kRegionShift);
        const auto readExternal = [&](glm::ivec2 chunk) {
            const std::string name = "c." + std::to_string(chunk.x) + "." + std::to_string(chunk.y) + ".mcc";
            return readWholeFile(region.where.path.parent_path() / name, kMaxChunkBytes);
        };
        try {
            Chunk chunk = region.file.load(pos, table_, readExternal, looks_);
            reportOddities(region, pos, chunk);
            return std::move(chunk.column);
        } catch (const WorldError& error) {
            reportDamage(region, pos, error.what());
            return {};
        }
    }

    Extent extent() const override { return extent_; }

    bool mayHold(const ColumnRect& rect) const override {
        for (int z = rect.min.y >> kRegionShift; z <= rect.max.y >> kRegionShift; ++z) {
            for (int x = rect.min.x >> kRegionShift; x <= rect.max.x >> kRegionShift; ++x) {
                const Region* region = find({x, z});
                if (region != nullptr && (rect.min != rect.max || region->file.has(rect.min))) return true;
            }
        }
        return false;
    }

    std::vector<glm::ivec2> positions() const final {
        std::vector<glm::ivec2> chunks;
        for (const Region& region : regions_) {
            const glm::ivec2 corner = glm::ivec2(region.where.x, region.where.z) * RegionFile::kSide;
            for (int z = 0; z < RegionFile::kSide; ++z) {
                for (int x = 0; x < RegionFile::kSide; ++x) {
                    if (region.file.has({x, z})) chunks.push_back(corner + glm::ivec2(x, z));
                }
            }
        }
        return chunks;
    }

    std::uint64_t damagedChunks() const override {
        const std::lock_guard lock(damageMutex_);
        return damaged_.size();
    }

private:
    struct Region {
        RegionPath where;
        RegionFile file;
    };

    void add(const RegionPath& region) {
        if (std::min(region.x, region.z) < -kMaxRegion - 1 || std::max(region.x, region.z) > kMaxRegion) {
            if (log_)
                log_(pathText(region.path) + ": skipped, since it lies past the limit of region " +
                     std::to_string(kMaxRegion));
            return;
        }
        if (!indices_.emplace(columnKey({region.x, region.z}), regions_.size()).second) return;
        // Files are opened for each read, since a large world has more of them than a process may keep open.
        const auto read = [path = region.path](std::uint64_t offset, std::uint64_t count) {
            return readBytes(path, offset, count);
        };
        regions_.push_back({region, RegionFile(read, [path = region.path] { return fileStamp(path); })});
    }

    const Region* find(glm::ivec2 region) const {
        const auto found = indices_.find(columnKey(region));
        return found == indices_.end() ? nullptr : &regions_[found->second];
    }

    void reportDamage(const Region& region, glm::ivec2 pos, const std::string& cause) const {
        const std::lock_guard lock(damageMutex_);
        if (!damaged_.insert(columnKey(pos)).second || !log_) return;
        log_(pathText(region.where.path) + ": skipped damaged chunk " + positionText(pos) + ": " + cause);
    }

    /// One line of each kind for the whole world: what a tool or mod did to one chunk, it has usually done to all.
    void reportOddities(const Region& region, glm::ivec2 pos, const Chunk& chunk) const {
        const auto report = [&](std::atomic<bool>& reported, const std::string& what) {
            if (reported.exchange(true) || !log_) return;
            log_(pathText(region.where.path) + ": chunk " + positionText(pos) + " " + what);
        };
        if (chunk.position && *chunk.position != pos) {
            report(positionReported_, "gives its position as " + positionText(*chunk.position) +
                                          "; it and any like it are shown where their file has them");
        }
        if (!chunk.unread.empty()) {
            report(unreadReported_,
                   "holds '" + chunk.unread + "', which is not read, so it and any like it may look wrong");
        }
        const ColumnLook* look = chunk.column.look.get();
        if (look != nullptr && !look->lightDamage.empty())
            report(lightReported_, "has damaged light, so it and any like it get daylight: " + look->lightDamage);
        if (look != nullptr && !look->biomeDamage.empty()) {
            report(biomesReported_,
                   "has damaged biomes, so it and any like it get the plains' colours: " + look->biomeDamage);
        }
    }

    BlockTable& table_;
    LogSink log_;
    bool looks_;
    mutable std::atomic<bool> positionReported_ = false;
    mutable std::atomic<bool> unreadReported_ = false;
    mutable std::atomic<bool> lightReported_ = false;
    mutable std::atomic<bool> biomesReported_ = false;
    std::vector<Region> regions_;
    std::unordered_map<std::uint64_t, std::size_t> indices_;
    Extent extent_;
    mutable std::mutex damageMutex_;
    mutable std::unordered_set<std::uint64_t> damaged_;
};

}  // namespace

std::unique_ptr<ColumnSource> openRegions(const std::vector<RegionPath>& regions, BlockTable& table, LogSink log,
                                          bool looks) {
    return std::make_unique<RegionSource>(regions, table, std::move(log), looks);
}

}  // namespace viewer
