// The entries of a retained pass, kept in groups of neighbours so that the GPU can reject many at once.
#pragma once

#include "cull/mirrored_buffer.hpp"
#include "cull/slot_pool.hpp"
#include "packing/records.hpp"

#include <array>
#include <unordered_map>

namespace terracull::detail {

class GroupTable {
public:
    explicit GroupTable(const Device& gl) : entries_(gl, "terracull entries"), groups_(gl, "terracull groups") {}

    /// Returns the entry's index, which stays the same until it is removed.
    std::uint32_t add(const Entry& entry, const Record& record, const glm::ivec3& sectionSize);
    void remove(std::uint32_t index);
    void replace(std::uint32_t index, const Entry& entry);
    /// Call when the entry's record has changed, but not its origin or level.
    void touch(std::uint32_t index) { groups_.edit(index / layout::kEntriesPerGroup); }

    /// Throws as Buffer::fit() does.
    void fit();
    void flush(StagingRing& ring, const MirroredBuffer<Record>& records);

    [[nodiscard]] std::uint32_t groupCount() const { return pool_.end(); }
    [[nodiscard]] const Buffer& entries() const { return entries_.buffer(); }
    [[nodiscard]] const Buffer& groups() const { return groups_.buffer(); }
    [[nodiscard]] MemoryStats memory() const;

private:
    using Block = std::array<Entry, layout::kEntriesPerGroup>;
    using Cell = glm::ivec4;  // Its origin and level.
    struct CellHash {
        std::size_t operator()(const Cell& cell) const noexcept;
    };
    struct Occupancy {
        Cell cell{0};
        std::uint32_t entries = 0;  // A bit each.
    };

    void summarise(std::uint32_t group, const MirroredBuffer<Record>& records);

    SlotPool pool_;
    MirroredBuffer<Block> entries_;
    MirroredBuffer<layout::Group> groups_;
    std::vector<Occupancy> occupancy_;
    std::unordered_multimap<Cell, std::uint32_t, CellHash> withRoom_;
};

}  // namespace terracull::detail
