// The public handles to a view and to its batches.
#include <terracull/view.hpp>

#include "common/fail.hpp"
#include "cull/multi_draw_batch.hpp"
#include "cull/view_set.hpp"

namespace terracull {

using detail::lockView;

namespace {

detail::MultiDrawBatch batchOf(const std::weak_ptr<detail::ViewState>& view, Pass pass, std::uint64_t passAddedIn) {
    detail::ViewState& state = lockView(view);
    if (state.passes.at(pass).addedInEpoch() != passAddedIn) {
        detail::fail(ErrorCode::StaleHandle, "the batch's pass was released, and another has its index");
    }
    return {state, pass};
}

}  // namespace

void MultiDrawBatch::draw(Phase phase, std::uint32_t part) const {
    batchOf(view_, pass_, passAddedIn_).draw(phase, part);
}

IndirectCommands MultiDrawBatch::commands(Phase phase, std::uint32_t part) const {
    return batchOf(view_, pass_, passAddedIn_).commands(phase, part);
}

std::uint32_t MultiDrawBatch::largestElementCount() const {
    return batchOf(view_, pass_, passAddedIn_).largestElementCount();
}

View& View::operator=(View&& other) noexcept {
    View taken(std::move(other));
    std::swap(state_, taken.state_);
    std::swap(set_, taken.set_);
    return *this;
}

View::~View() {
    if (const auto state = state_.lock()) set_->destroy(*state);
}

void View::setCamera(const Camera& camera) {
    lockView(state_).setCamera(camera);
}

void View::setSettings(const ViewSettings& settings) {
    lockView(state_).setSettings(settings);
}

const ViewSettings& View::settings() const {
    return lockView(state_).frame.camera.settings();
}

void View::followLevels(const View& leader) {
    detail::ViewState& state = lockView(state_);
    static_cast<void>(state.frame.camera.frustum("followLevels()"));
    state.frame.camera.follow(lockView(leader.state_).frame.camera.levelChoice());
    state.endFrame();
}

void View::setBoxes(std::span<const WorldBox> boxes) {
    lockView(state_).frame.boxes.set(boxes);
}

MultiDrawBatch View::batch(Pass pass) const {
    return {state_, pass, lockView(state_).passes.at(pass).addedInEpoch()};
}

GlName View::beginPrepass() {
    detail::ViewState& state = lockView(state_);
    state.requireCulled(detail::kEarly, "beginPrepass()");
    return state.depth.beginPrepass(state.frame.camera.camera(), state.frame.room, state.frameNumber());
}

std::uint64_t View::frame() const {
    return lockView(state_).frameNumber();
}

const ViewReport& View::report() {
    detail::ViewState& state = lockView(state_);
    state.reports.poll(state.frame.tables, state.passes);
    return state.reports.report();
}

ViewMemory View::memory() const {
    return lockView(state_).memory();
}

GlName View::pyramidTexture() const {
    return lockView(state_).pyramid.levels.name();
}

}  // namespace terracull
