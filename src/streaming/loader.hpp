// Carries out what a streamer decides: asks for units and edits, puts them into the Terrain, and takes them out again.
#pragma once

#include "streaming/unit_table.hpp"

#include <set>

namespace terracull::detail {

class Loader {
public:
    /// Applies a batch to the Terrain, whole or not at all.
    using Apply = std::function<void(std::span<const SectionUpdate>)>;

    Loader(int maxLevel, const StreamerDesc& desc, Apply apply);

    /// The unit must not be there.
    UnitTable::Unit& request(const SectionPos& unit);
    /// With all that is under it, whether loaded or loading. It need not be there.
    void drop(const SectionPos& unit);
    /// Both corners are level 0 blocks.
    void edit(const glm::ivec3& low, const glm::ivec3& high);
    /// Opens a job for the sections that edits have touched, unless one is open.
    void requestEdits();

    /// Puts a job that is done into the Terrain, and closes it. Throws as Terrain::set() does, and it then stays open.
    /// Appends the sections that may have children to `parents`.
    void commit(JobBoard::Handle job, std::vector<SectionPos>& parents);

    [[nodiscard]] std::size_t staleSections() const { return stale_.size(); }
    /// Of the open jobs, less the edit's: a world that never stops changing must still load.
    [[nodiscard]] std::size_t loadingSections() const {
        return jobs.sections() - (editing_ ? (*editing_)->updates.size() : 0);
    }

    JobBoard jobs;
    UnitTable units;
    std::vector<SectionPos> dropped;

private:
    [[nodiscard]] bool isInWorld(const SectionPos& section) const;
    void leaveOutOfEdit(const SectionPos& section);
    void markStale(const SectionPos& section);

    int maxLevel_;
    glm::ivec3 minSection_;
    glm::ivec3 maxSection_;
    Apply apply_;
    std::set<std::uint64_t> stale_;  // Keys sort by level, so the finest are asked for first.
    std::optional<JobBoard::Handle> editing_;
    std::vector<bool> lostWhileEditing_;  // By update of that job: whether its section has been dropped since.
};

}  // namespace terracull::detail
