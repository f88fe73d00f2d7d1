#include <terracull/view.hpp>

#include "common/fail.hpp"
#include "cull/core.hpp"

#include <cmath>

namespace terracull {

using detail::ViewAccess;

View& View::operator=(View&& other) noexcept {
    View taken(std::move(other));
    std::swap(state_, taken.state_);
    return *this;
}

View::~View() {
    if (const auto state = state_.lock()) state->core.destroyView(*state);
}

void View::setCamera(const Camera& camera) {
    ViewAccess::stateOf(*this).setCamera(camera);
}

void View::setSettings(const ViewSettings& settings) {
    ViewAccess::stateOf(*this).setSettings(settings);
}

const ViewSettings& View::settings() const {
    return ViewAccess::stateOf(*this).settings;
}

void View::setBoxes(std::span<const WorldBox> boxes) {
    detail::ViewState& state = ViewAccess::stateOf(*this);
    constexpr double kFarthest = 1e12;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = boxes[i].min[axis];
            const double high = boxes[i].max[axis];
            if (!(-kFarthest <= low && low <= high && high <= kFarthest)) {
                detail::fail(ErrorCode::InvalidBounds, "box ", i, " runs from ", low, " to ", high, " along ",
                             "xyz"[axis], "; it must be in order, and within ", kFarthest);
            }
        }
    }
    const std::size_t room = std::max(boxes.size(), state.boxes.size());
    state.boxCorners.fit(room * 2 * sizeof(glm::vec4));
    state.boxAnswers.fit(room * sizeof(std::uint32_t));
    state.boxes.assign(boxes.begin(), boxes.end());
}

MultiDrawBatch View::batch(Pass pass) const {
    static_cast<void>(ViewAccess::stateOf(*this).core.passes.at(pass));
    return {state_, pass};
}

GlName View::beginPrepass() {
    return detail::beginPrepass(ViewAccess::stateOf(*this));
}

std::uint64_t View::frame() const {
    return ViewAccess::stateOf(*this).frame;
}

const ViewReport& View::report() {
    detail::ViewState& state = ViewAccess::stateOf(*this);
    state.reports.poll(state);
    return state.reports.report();
}

ViewMemory View::memory() const {
    return ViewAccess::stateOf(*this).memory();
}

GlName View::pyramidTexture() const {
    return ViewAccess::stateOf(*this).depth.pyramid.name();
}

}  // namespace terracull
