// The entries of the retained passes, kept in groups of neighbours so that the GPU can reject many at once. All passes
// share one table, so that one dispatch tests every group.
#pragma once

#include "cull/phases.hpp"
#include "cull/record_table.hpp"

#include <array>
#include <set>

namespace terracull::detail {

class GroupTable {
public:
    /// What the sections of a group have in common: their pass, their level, and the origin of their box of cells.
    using Cell = std::array<std::int32_t, 5>;

    explicit GroupTable(const Device& gl) : entries_(gl, "terracull entries"), groups_(gl, "terracull groups") {}

    static Cell cellOf(Pass pass, const Record& record, const glm::ivec3& sectionSize);

    /// Takes an empty entry, and returns its index, which stays the same until it is removed.
    std::uint32_t add(const Cell& cell);
    /// Call this too when the section's record has changed.
    void set(std::uint32_t index, std::uint32_t slot, std::uint32_t facings) noexcept;
    void remove(std::uint32_t index) noexcept;
    [[nodiscard]] const Cell& cellAt(std::uint32_t index) const;

    /// Throws as Buffer::fit() does.
    void fit();
    [[nodiscard]] bool hasChanges() const { return !groups_.changed().empty(); }
    void send(Uploader& uploader, const RecordTable& records);
    void forgetChanges() noexcept;

    /// One past the highest group in use.
    [[nodiscard]] std::uint32_t end() const { return pool_.end(); }
    [[nodiscard]] std::uint32_t groupsOf(Pass pass) const { return groupsByPass_[indexOf(pass)]; }
    [[nodiscard]] const Buffer& entries() const { return entries_.buffer(); }
    [[nodiscard]] const Buffer& groups() const { return groups_.buffer(); }
    [[nodiscard]] MemoryStats memory() const;

private:
    using Block = std::array<Entry, layout::kEntriesPerGroup>;
    using OpenGroups = std::set<std::pair<Cell, std::uint32_t>>;
    struct Occupancy {
        Cell cell{};
        std::uint32_t entries = 0;  // A bit each.
        // A full group keeps its node of withRoom_, so that a removal can put it back without allocating.
        OpenGroups::node_type whileFull;
    };

    OpenGroups::iterator open(const Cell& cell);
    void write(std::uint32_t index, const Entry& entry) noexcept;
    void summarise(std::uint32_t group, const RecordTable& records);

    SlotPool pool_;
    MirroredBuffer<Block> entries_;
    MirroredBuffer<layout::Group> groups_;
    std::vector<Occupancy> occupancy_;
    OpenGroups withRoom_;
    std::array<std::uint32_t, kMaxPasses> groupsByPass_{};
};

}  // namespace terracull::detail
