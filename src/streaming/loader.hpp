// Carries out what a streamer decides: asks for units and edits, puts them into the Terrain, and takes them out again.
#pragma once

#include "streaming/unit_table.hpp"

#include <terracull/error.hpp>

#include <set>

namespace terracull::detail {

[[nodiscard]] inline bool isLackOfRoom(const Error& error) {
    return error.code() == ErrorCode::BudgetExceeded || error.code() == ErrorCode::OutOfMemory;
}

class Loader {
public:
    /// Applies a batch to the Terrain, whole or not at all.
    using Apply = std::function<void(std::span<const SectionUpdate>)>;
    using NeedsChildren = std::function<bool(const SectionPos&)>;

    Loader(int maxLevel, const StreamerDesc& desc, Apply apply);

    /// The unit must not be there.
    UnitTable::Unit& request(const SectionPos& unit, bool urgent = false);
    /// With all that is under it, whether loaded or loading. It need not be there.
    void drop(const SectionPos& unit);
    /// Both corners are level 0 blocks.
    void edit(const glm::ivec3& low, const glm::ivec3& high);
    /// Opens a job for the sections that edits have touched, unless one is open.
    void requestEdits();

    /// The jobs that can be committed, in order. An edit that fills a leaf would show in cells as large as the leaf's,
    /// so it waits for the families under it that `needsChildren` names, which this asks for as needed in `frame`. The
    /// urgent jobs come first, and all of them or none.
    [[nodiscard]] std::vector<JobBoard::Handle> ready(const NeedsChildren& needsChildren, std::uint64_t frame);
    /// Puts a job that is ready into the Terrain, and closes it. Throws as Terrain::set() does, and it then stays open;
    /// part of an edit may be in by then. Appends the sections that may have children to `parents`.
    void commit(JobBoard::Handle job, std::vector<SectionPos>& parents);
    /// Of the batch that commit() last gave the Terrain.
    [[nodiscard]] std::size_t triedBytes() const { return triedBytes_; }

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
    [[nodiscard]] bool isSettled(const JobBoard::Job& job, const SectionUpdate& update) const;
    void put(JobBoard::Job& job, std::span<SectionUpdate> updates, std::vector<SectionPos>& parents);

    int maxLevel_;
    glm::ivec3 minSection_;
    glm::ivec3 maxSection_;
    Apply apply_;
    std::set<std::uint64_t> stale_;  // Keys sort by level, so the finest are asked for first.
    std::optional<JobBoard::Handle> editing_;
    // By update of that job: whether it is in, or its section has been dropped. That may have been loaded again since,
    // from a later state of the world.
    std::vector<bool> settled_;
    std::size_t familiesForEdit_ = 0;
    std::size_t triedBytes_ = 0;
};

}  // namespace terracull::detail
