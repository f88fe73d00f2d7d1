#include "cull/view_state.hpp"

#include "common/face_budget.hpp"
#include "common/fail.hpp"
#include "packing/view_block.hpp"

namespace terracull::detail {

ViewState::ViewState(const Device& gl, StagingRing& ring, const SectionTables& tables, const RenderPassIndex& passIndex,
                     std::span<const Store* const> stores, const ViewSettings& settings)
    : passes(passIndex),
      frame(gl, ring, tables),
      depth(gl),
      guess(gl, ring),
      ring_(ring),
      stores_(stores.begin(), stores.end()) {
    for (const Store* store : stores) {
        storeViews_.push_back(store->makeView());
        if (const auto bits = store->depthBits()) frame.camera.depthBits = bits;
    }
    setSettings(settings);
}

void ViewState::setCamera(const Camera& camera) {
    const Camera& last = frame.camera.camera();
    if (camera.origin != last.origin || camera.clipFromOrigin != last.clipFromOrigin)
        cameraMovedInFrame_ = frameNumber_ + 1;
    frame.camera.set(camera);
    phasesCulled_ = 0;
}

void ViewState::setSettings(const ViewSettings& settings) {
    ViewCamera::check(settings);
    phasesCulled_ = 0;
    // A host may set the same budget in every frame.
    const bool keepsGuard = haveOneBudget(settings, frame.camera.settings());
    fit(keepsGuard && guard_.bySection() ? withoutLists(settings) : settings);
    frame.camera.setSettings(settings);
    if (keepsGuard) return;
    guard_ = {};
    listsChangedAfterFrame_ = frameNumber_;
}

ViewSettings ViewState::settingsInForce() const {
    return guard_.bySection() ? withoutLists(frame.camera.settings()) : frame.camera.settings();
}

void ViewState::learnFromReport() {
    const std::optional<layout::Tallies> tallies =
        storeViews_.empty() ? std::nullopt : reports.talliesAfter(learntFromFrame_);
    if (!tallies) return;
    ListUse use;
    for (const auto& store : storeViews_) {
        const ListUse own = store->noteUse(*tallies);
        use = {use.overflowed || own.overflowed, std::max(use.ofBudget, own.ofBudget)};
    }
    std::uint64_t elements = 0;
    for (const layout::PassTally& pass : tallies->passes)
        elements += std::uint64_t{pass.elements[kEarly]} + pass.elements[kLate];
    OverflowGuard guard = guard_;
    if (learntFromFrame_ > listsChangedAfterFrame_ &&
        guard.note(use, elements, learntFromFrame_, cameraMovedInFrame_)) {
        try {
            fit(guard.bySection() ? withoutLists(frame.camera.settings()) : frame.camera.settings());
        } catch (const Error&) {
            return;
        }
        listsChangedAfterFrame_ = frameNumber_;
        // The faces have no history.
        if (!guard.bySection()) guess.forget();
    }
    guard_ = guard;
}

void ViewState::fit(const ViewSettings& settings) {
    frame.buffers.fit(passes, frame.tables.records.end(), settings);
    frame.history.fit(frame.tables);
    for (const auto& store : storeViews_) store->fit(settings);
}

void ViewState::requireReady() const {
    static_cast<void>(frame.camera.frustum("cullEarly()"));
    for (const PassState* pass : passes.all()) static_cast<void>(pass->list());
}

void ViewState::beginFrame(std::uint64_t serial) {
    serial_ = serial;
    frame.room.fit(frame.camera.camera().viewport);
    learnFromReport();
    const ViewSettings settings = settingsInForce();
    fit(settings);
    for (const auto& store : storeViews_) {
        if (store->fitLists(frame.room.pixels())) listsChangedAfterFrame_ = frameNumber_;
    }

    const bool runs = !frame.camera.isBlank();
    frame.plan.lay(passes, settings, {runs && usesOcclusion(), runs});

    layout::TcView block = frame.camera.pack();
    block.pyramidBase = pyramidBaseFor(frame.room.size());
    guess.beginFrame(frame, settings, block);
    frame.history.beginFrame(ring_, block, usesOcclusion() && !settings.bypassFrustum, guess.startsAfresh());
    frame.camera.upload(block);
    frame.uniforms.upload(ring_, frame.plan, frame.camera);
    frame.buffers.beginFrame(ring_, frame.plan);
    for (const auto& store : storeViews_) store->beginFrame(frame);
}

void ViewState::beginLate(const DepthInput& input) {
    phasesCulled_ = 0;
    layout::TcView block = frame.camera.block();
    input.describeIn(block, frame.camera.camera().viewport);
    frame.camera.upload(block);
    emptyGroupLists();
    frame.history.beginLate(frame.camera);
    guess.beginLate(frame);
    frame.boxes.upload(ring_, block);
}

void ViewState::emptyCounters() {
    frame.buffers.emptyBatches(ring_);
    for (const auto& store : storeViews_) store->emptyCounters();
}

void ViewState::emptyGroupLists() {
    frame.history.emptyGroupLists(ring_, frame.plan, frame.tables.groups, frame.camera);
}

void ViewState::endPhase(std::size_t phase) noexcept {
    phasesCulled_ = phase + 1;
    frameEpoch_ = frame.tables.epoch();
    if (phase == kEarly) ++frameNumber_;
    if (phase == kLate) frame.history.endLate();
    if (phase == kLate && !frame.camera.isBlank()) earlyDrawnSinceLate_ = false;
}

void ViewState::requireCulled(std::size_t phase, const char* call) const {
    static_cast<void>(frame.camera.frustum(call));
    if (!hasCulled(phase)) {
        fail(ErrorCode::OutOfOrder, call, " must follow ", hasCulled(kEarly) ? "cullLate()" : "cullEarly()",
             ", with the same camera and settings");
    }
    if (frame.tables.editedSince(frameEpoch_)) {
        fail(ErrorCode::OutOfOrder, "sections or passes were edited between cullEarly() and ", call);
    }
}

bool ViewState::mayStillBeDrawing() const {
    const auto isHosts = [](const PassPlan* plan) {
        return plan->active[kEarly] && plan->pass->traits().store == nullptr;
    };
    return earlyDrawnSinceLate_ || std::ranges::any_of(frame.plan.passes(), isHosts);
}

bool ViewState::usesOcclusion() const {
    return frame.camera.settings().occlusion && !frame.gl.driver.ignoreDepth;
}

const StoreView& ViewState::viewOf(const Store& store) const {
    return *storeViews_.at(std::ranges::find(stores_, &store) - stores_.begin());
}

ViewMemory ViewState::memory() const {
    ViewMemory total{.tableBytes = frame.camera.buffer().bytes() + frame.uniforms.bytes() + frame.buffers.bytes() +
                                   frame.history.bytes() + frame.boxes.bytes() + reports.bytes(),
                     .depthBytes = depth.bytes() + pyramid.bytes() + guess.bytes()};
    for (const auto& store : storeViews_) store->addMemory(total);
    return total;
}

}  // namespace terracull::detail
