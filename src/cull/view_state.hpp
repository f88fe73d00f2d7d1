// What stands behind a View: its parts, and how far its frame has got.
#pragma once

#include "cull/overflow_guard.hpp"
#include "cull/report_ring.hpp"
#include "cull/view_guess.hpp"

namespace terracull::detail {

class ViewState {
public:
    /// Throws InvalidArgument, LimitExceeded or OutOfMemory.
    ViewState(const Device& gl, StagingRing& ring, const SectionTables& tables, const RenderPassIndex& passIndex,
              std::span<const Store* const> stores, const ViewSettings& settings);

    void setCamera(const Camera& camera);
    void setSettings(const ViewSettings& settings);
    /// Sizes its buffers for what the passes and stores hold. Throws LimitExceeded or OutOfMemory.
    void fit() { fit(settingsInForce()); }

    /// Throws NoCamera or OutOfOrder if no frame can begin.
    void requireReady() const;
    /// Plans the frame, and uploads its uniforms, counters and lists. `serial` counts the frames of all views.
    void beginFrame(std::uint64_t serial);
    void endFrame() noexcept { phasesCulled_ = 0; }
    /// Uploads what the late phase needs beyond that.
    void beginLate(const DepthInput& input);
    /// For the rounds of a guess. The tallies are kept.
    void emptyCounters();
    void emptyGroupLists();
    /// Until this is called, the frame counts as ended, so a phase that throws is not built on.
    void endPhase(std::size_t phase) noexcept;
    /// Throws NoCamera, or OutOfOrder unless `phase` has been culled since the last edit.
    void requireCulled(std::size_t phase, const char* call) const;
    [[nodiscard]] bool hasCulled(std::size_t phase) const { return phasesCulled_ > phase; }
    /// Whether the host may still draw its frame, or carry it on.
    [[nodiscard]] bool isOpen() const { return hasCulled(kEarly) && !frame.tables.editedSince(frameEpoch_); }
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

    /// Call at each draw of a store's early phase.
    void noteEarlyDraw() noexcept { earlyDrawnSinceLate_ = true; }
    /// Whether a draw may still be reading what the early section stage is about to overwrite. A store's draws seldom
    /// are, since the late phase's barriers usually come between. A host may use its commands and draw data at any
    /// time.
    [[nodiscard]] bool mayStillBeDrawing() const;

    [[nodiscard]] bool usesOcclusion() const;
    [[nodiscard]] std::uint64_t frameNumber() const { return frameNumber_; }
    [[nodiscard]] std::span<const std::unique_ptr<StoreView>> storeViews() const { return storeViews_; }
    [[nodiscard]] const StoreView& viewOf(const Store& store) const;
    [[nodiscard]] ViewMemory memory() const;

    const RenderPassIndex& passes;
    ViewFrame frame;
    ViewDepth depth;
    Pyramid pyramid;
    ViewGuess guess;
    ReportRing reports;

private:
    void fit(const ViewSettings& settings);
    [[nodiscard]] ViewSettings settingsInForce() const;
    void learnFromReport();

    StagingRing& ring_;
    std::vector<const Store*> stores_;
    std::vector<std::unique_ptr<StoreView>> storeViews_;  // In the same order.
    OverflowGuard guard_;
    std::uint64_t cameraMovedInFrame_ = 0;
    std::uint64_t learntFromFrame_ = 0;
    std::uint64_t listsChangedAfterFrame_ = 0;
    std::size_t phasesCulled_ = 0;
    bool earlyDrawnSinceLate_ = false;
    std::uint64_t frameNumber_ = 0;
    std::uint64_t frameEpoch_ = 0;
    std::uint64_t serial_ = 0;
};

}  // namespace terracull::detail
