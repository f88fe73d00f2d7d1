#include "cull/view_set.hpp"

#include "common/fail.hpp"

namespace terracull::detail {

ViewState& lockView(const std::weak_ptr<ViewState>& state) {
    const std::shared_ptr<ViewState> locked = state.lock();
    if (!locked) fail(ErrorCode::StaleHandle, "the view was moved from or destroyed, or the instance that made it was");
    return *locked;
}

void ViewSet::addStore(const Store& store) {
    if (!views_.empty()) fail(ErrorCode::OutOfOrder, "a store must be added before the first view is made");
    stores_.push_back(&store);
}

View ViewSet::create(const ViewSettings& settings) {
    views_.push_back(std::make_shared<ViewState>(gl_, ring_, tables_, passes_, stores_, settings));
    return {views_.back(), *this};
}

void ViewSet::destroy(const ViewState& view) noexcept {
    std::erase_if(views_, [&](const auto& owned) { return owned.get() == &view; });
}

ViewState& ViewSet::stateOf(const View& view) const {
    ViewState& state = lockView(view.state_);
    if (view.set_ != this) fail(ErrorCode::InvalidArgument, "the view was made by another instance");
    return state;
}

std::uint64_t ViewSet::oldestOpenFrame() const {
    std::uint64_t oldest = UINT64_MAX;
    for (const auto& view : views_) oldest = std::min(oldest, view->isOpen() ? view->serial() : UINT64_MAX);
    return oldest;
}

bool ViewSet::anyBetweenPhases() const {
    return std::ranges::any_of(views_, [](const auto& view) { return view->isOpen() && !view->hasCulled(kLate); });
}

void ViewSet::fit() {
    for (const auto& view : views_) view->fit();
}

}  // namespace terracull::detail
