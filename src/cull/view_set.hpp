// Owns the views of one culler, so that they go with it. A public View only refers to one.
#pragma once

#include "cull/view_state.hpp"

namespace terracull::detail {

class ViewSet {
public:
    ViewSet(const Device& gl, StagingRing& ring, const SectionTables& tables, const RenderPassIndex& passes)
        : gl_(gl), ring_(ring), tables_(tables), passes_(passes) {}

    /// Each view gets a part for the store, which must outlive them or clear() them. Throws OutOfOrder once there are
    /// any.
    void addStore(const Store& store);

    /// Throws as ViewState's constructor does.
    [[nodiscard]] View create(const ViewSettings& settings);
    void destroy(const ViewState& view) noexcept;
    void clear() noexcept { views_.clear(); }
    /// Throws StaleHandle, or InvalidArgument for another instance's view.
    [[nodiscard]] ViewState& stateOf(const View& view) const;

    /// Throws LimitExceeded or OutOfMemory.
    void fit();

    [[nodiscard]] std::size_t size() const { return views_.size(); }
    void beginFrame(ViewState& view) { view.beginFrame(++framesBegun_); }
    /// Over all views.
    [[nodiscard]] std::uint64_t framesBegun() const { return framesBegun_; }
    /// As framesBegun() was just after it began. UINT64_MAX if no frame is open.
    [[nodiscard]] std::uint64_t oldestOpenFrame() const;
    [[nodiscard]] bool anyBetweenPhases() const;

private:
    const Device& gl_;
    StagingRing& ring_;
    const SectionTables& tables_;
    const RenderPassIndex& passes_;
    std::vector<const Store*> stores_;
    std::vector<std::shared_ptr<ViewState>> views_;
    std::uint64_t framesBegun_ = 0;
};

/// Throws StaleHandle.
ViewState& lockView(const std::weak_ptr<ViewState>& state);

}  // namespace terracull::detail
