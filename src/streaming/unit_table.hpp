// What a streamer has loaded or is loading. It does both in units, each of which appears whole: a *column* of the
// highest level, or the *family* of a section's eight children. A family is there only while its parent is,
// and is loaded only once that has been.
#pragma once

#include "streaming/job_board.hpp"

#include <functional>
#include <memory_resource>
#include <utility>

namespace terracull::detail {

class UnitTable {
public:
    /// What is known of a section that has been loaded.
    struct Part {
        std::uint32_t bytes = 0;
        bool leaf = true;
    };

    struct Unit {
        /// A family's parent. A column has y = 0 and is one level above the highest, so that it has a key of its own.
        SectionPos pos;
        std::optional<JobBoard::Handle> loading;
        std::vector<Part> parts = {};  ///< Empty while it is loading.
        std::uint64_t neededInFrame = 0;
        std::size_t turn = 0;  ///< A family's place in the sweep.
    };

    UnitTable(int maxLevel, const StreamerDesc& desc);

    [[nodiscard]] bool isColumn(const SectionPos& unit) const { return unit.level > maxLevel_; }
    [[nodiscard]] SectionPos columnAt(int x, int z) const { return {x, 0, z, maxLevel_ + 1}; }
    /// One of a column's sections, or a family's parent: what has its width.
    [[nodiscard]] SectionPos spanOf(const SectionPos& unit) const {
        return isColumn(unit) ? SectionPos{unit.x, 0, unit.z, maxLevel_} : unit;
    }
    [[nodiscard]] static std::uint64_t keyOf(const SectionPos& unit);
    [[nodiscard]] std::size_t sizeOf(const SectionPos& unit) const;
    [[nodiscard]] SectionPos memberOf(const SectionPos& unit, std::size_t index) const;
    /// The unit that a section within the world's bounds belongs to, and its index there.
    [[nodiscard]] std::pair<SectionPos, std::size_t> homeOf(const SectionPos& section) const;

    [[nodiscard]] Unit* find(const SectionPos& unit) { return find(keyOf(unit)); }
    [[nodiscard]] Unit* find(std::uint64_t key);
    /// Null unless the section has been loaded.
    [[nodiscard]] Part* partOf(const SectionPos& section);
    Unit& add(const SectionPos& unit, JobBoard::Handle loading);
    void erase(const Unit& unit) noexcept;
    void setPart(Part& part, const Part& to) noexcept { bytes_ = bytes_ + to.bytes - std::exchange(part, to).bytes; }

    /// Appends a unit, if it is there, after all the families under it.
    void gather(const SectionPos& unit, std::vector<Unit*>& found);
    /// Each family in turn. Null if there is none.
    [[nodiscard]] Unit* nextFamily();
    void forEach(const std::function<void(Unit&)>& visit);

    [[nodiscard]] std::size_t families() const { return families_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    int maxLevel_;
    int lowestY_;  // These two are at the highest level.
    int highestY_;
    // A frame looks up a few dozen units, after drawing has emptied the caches. Strewn among the meshes, each would lie
    // on a page of its own.
    std::pmr::unsynchronized_pool_resource pool_;
    std::pmr::unordered_map<std::uint64_t, Unit> units_{&pool_};
    std::vector<Unit*> families_;
    std::size_t swept_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace terracull::detail
