#include "cull/view_history.hpp"

#include "cull/pass_uniforms.hpp"
#include "cull/view_buffers.hpp"
#include "packing/view_block.hpp"

namespace terracull::detail {
namespace {

using GroupLists = std::array<layout::GroupList, kMaxPasses>;

GroupLists noGroups() {
    GroupLists lists;
    lists.fill({.groups = kEmptyCounter});
    return lists;
}

}  // namespace

void ViewHistory::fit(const SectionTables& tables) {
    stamps_.fit(tables.records.end() * sizeof(std::uint32_t), Buffer::Contents::KeptThenZero);
    const std::size_t before = visibleGroups_.bytes();
    visibleGroups_.fit(sizeof(GroupLists) + (tables.groups.end() + 1) * sizeof(std::uint32_t), Buffer::Contents::Kept);
    if (visibleGroups_.bytes() < before) hasGroupLists_ = false;
}

void ViewHistory::beginFrame(StagingRing& ring, layout::TcView& block, bool withGuardBand, bool forget) {
    if (!hasGroupLists_) ring.upload(visibleGroups_, 0, std::span<const layout::GroupList>(noGroups()));
    // Each frame takes two new stamps, so that nothing has to be cleared until they come round.
    const auto takeStamps = [&] {
        stamp_ += 2;
        if (stamp_ != 0) return;
        stamps_.clear(stamps_.bytes());
        stamp_ = 2;
    };
    if (forget) {
        takeStamps();
        stampOfLastLate_ = stamp_ + 1;
    }
    takeStamps();
    block.stampSeenBefore = stampOfLastLate_;
    block.stampDrawnEarly = stamp_;
    block.stampSeen = stamp_ + 1;
    block.latePhases = latePhases_;
    if (withGuardBand) packGuardBand(block, lastWindowFromEye_);
}

void ViewHistory::emptyGroupLists(StagingRing& ring, const FramePlan& plan, const GroupTable& groups,
                                  const ViewCamera& camera) {
    hasGroupLists_ = false;
    GroupLists lists = noGroups();
    std::uint32_t first = 0;
    for (const PassPlan* planned : plan.passes()) {
        const PassState& pass = *planned->pass;
        lists[indexOf(pass.index())] = {.groups = kEmptyCounter,
                                        .first = first,
                                        .padding = paddingOf(pass, camera),
                                        .paddingPerCell = pass.traits().paddingPerCell,
                                        .gridAligned = pass.desc().gridAligned ? 1U : 0U,
                                        .gridOffset = pass.traits().gridOffset,
                                        .originDistance = originDistanceOf(pass, camera),
                                        .keepEdgeOn = keepsEdgeOn(pass, camera.settings()) ? 1U : 0U,
                                        .displaced = isDisplaced(pass, camera.settings()) ? 1U : 0U};
        first += groups.groupsOf(pass.index());
    }
    ring.upload(visibleGroups_, 0, std::span<const layout::GroupList>(lists));
}

void ViewHistory::beginLate(const ViewCamera& camera) {
    ++latePhases_;
    stampOfLastLate_ = camera.block().stampSeen;
    lastWindowFromEye_ = camera.block().windowFromEye;
}

}  // namespace terracull::detail
