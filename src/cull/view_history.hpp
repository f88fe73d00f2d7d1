// What a view remembers of its last late phase: the groups and the sections that it found, and where it looked.
#pragma once

#include "cull/frame_plan.hpp"
#include "cull/view_camera.hpp"

namespace terracull::detail {

class ViewHistory {
public:
    explicit ViewHistory(const Device& gl)
        : stamps_(gl, "terracull section stamps"), visibleGroups_(gl, "terracull visible groups") {}

    /// Throws LimitExceeded or OutOfMemory.
    void fit(const SectionTables& tables);
    /// Gives the block this frame's stamps and, if asked, its guard band. `forget` drops all that was seen before.
    void beginFrame(StagingRing& ring, layout::TcView& block, bool withGuardBand, bool forget);
    /// For the group stage to fill.
    void emptyGroupLists(StagingRing& ring, const FramePlan& plan, const GroupTable& groups, const ViewCamera& camera);
    void beginLate(const ViewCamera& camera);
    /// Call once the late phase has run without a failure. Until then, no early phase will use its lists.
    void endLate() noexcept { hasGroupLists_ = true; }

    [[nodiscard]] const Buffer& stamps() const { return stamps_; }
    /// A layout::GroupList for each pass, then the lists.
    [[nodiscard]] const Buffer& visibleGroups() const { return visibleGroups_; }
    [[nodiscard]] std::size_t bytes() const { return stamps_.bytes() + visibleGroups_.bytes(); }

private:
    Buffer stamps_;
    Buffer visibleGroups_;
    bool hasGroupLists_ = false;
    std::uint32_t stamp_ = 0;
    std::uint32_t stampOfLastLate_ = 1;
    std::uint32_t latePhases_ = 0;
    glm::mat4 lastWindowFromEye_{0.0F};
};

}  // namespace terracull::detail
