// What stands behind a View: its camera, its GPU buffers and where it is in its frame.
#pragma once

#include "cull/depth_reader.hpp"
#include "cull/pass_data.hpp"
#include "cull/report_ring.hpp"

#include <memory>
#include <optional>

namespace terracull::detail {

inline constexpr std::size_t kEarly = 0;
inline constexpr std::size_t kLate = 1;

/// Calls `visit` with kEarly, kLate or each in turn.
template <typename Visit>
void forEachPhase(Phase phase, Visit visit) {
    if (phase != Phase::Late) visit(kEarly);
    if (phase != Phase::Early) visit(kLate);
}

/// One pass in one view.
struct PassView {
    explicit PassView(const Device& gl);

    Buffer groupStates;
    std::array<Buffer, 2> commands;  ///< By phase.
    std::array<Buffer, 2> sortItems;
    /// Where each of the pass's buffers has its commands, by phase.
    std::vector<std::array<CommandRange, 2>> batches;
    RegionRanges regions;
    std::uint32_t firstBatch = 0;
    std::array<std::uint32_t, 2> commandCount{};  ///< By phase.
    std::uint32_t listLength = 0;
};

/// What a Refiner keeps for each view.
struct RefinerState {
    virtual ~RefinerState() = default;
    virtual void addMemory(ViewMemory& memory) const = 0;
};

struct ViewState {
    enum class Stage { Idle, CulledEarly, CulledLate };
    /// The index of the uniform blocks that test the host's boxes, after those of the passes.
    static constexpr std::uint32_t kBoxesBlock = kMaxPasses;

    explicit ViewState(Core& owner);

    void setCamera(const Camera& newCamera);
    void setSettings(const ViewSettings& newSettings);
    /// Sizes the buffers for what `pass` holds. Throws LimitExceeded or OutOfMemory.
    void fit(const PassData& pass);
    [[nodiscard]] ViewMemory memory() const;

    /// Lays out the frame's commands, and uploads its counters, lists and uniforms.
    void beginFrame();
    void beginLate(const DepthInput& input);
    /// Makes `uniforms` start with the current camera. Throws NoCamera.
    void uploadCamera();
    /// Throws OutOfOrder unless `phase` has been culled since the last edit.
    void requireCulled(std::size_t phase, const char* call) const;

    [[nodiscard]] bool isBlank() const { return camera.viewport.width == 0 || camera.viewport.height == 0; }
    [[nodiscard]] bool usesOcclusion() const;
    /// Whether the quad stages work on this pass.
    [[nodiscard]] bool refines(const PassData& pass) const;
    /// Whether this phase of this frame can give the pass any commands.
    [[nodiscard]] bool isActive(const PassData& pass, std::size_t phase) const;
    [[nodiscard]] PassView& of(const PassData& pass) { return passViews[static_cast<std::size_t>(pass.index())]; }
    [[nodiscard]] const PassView& of(const PassData& pass) const {
        return passViews[static_cast<std::size_t>(pass.index())];
    }

    [[nodiscard]] std::size_t frustumOffset(std::uint32_t index) const;
    [[nodiscard]] std::size_t passBlockOffset(std::uint32_t index) const;

    Core& core;
    Camera camera;
    std::optional<FrustumExtractor> frustum;  ///< Empty until there is a camera.
    ViewSettings settings;
    layout::TcView block{};
    std::vector<WorldBox> boxes;

    Stage stage = Stage::Idle;
    std::uint64_t frame = 0;
    std::uint64_t frameEpoch = 0;

    Buffer uniforms;
    Buffer control;  ///< layout::Tallies, then each layout::Batch.
    Buffer history;
    Buffer draws;
    Buffer lists;
    Buffer boxCorners;
    Buffer boxAnswers;
    std::vector<PassView> passViews;
    DepthTargets depth;
    ReportRing reports;
    std::unique_ptr<RefinerState> refinerState;

private:
    [[nodiscard]] std::uint32_t commandCapacity(const PassData& pass, const CommandNeeds& needs,
                                                std::size_t phase) const;
    void layOutPass(const PassData& pass, std::uint32_t& listEntries);
    void packUniforms(std::uint32_t index, const FrustumControl& frustumControl, const layout::PassBlock& passBlock);
    void advanceStamps();
    void uploadBoxes();

    bool cameraUploaded_ = false;
    glm::mat4 lastWindowFromEye_{0.0F};
    std::uint32_t latePhases_ = 0;
    std::uint32_t stamp_ = 0;
    std::uint32_t stampOfLastLate_ = 1;
    std::vector<std::byte> uniformBytes_;
    std::vector<layout::Batch> batches_;
    std::vector<glm::vec4> boxScratch_;
};

/// Offsets into ViewState::control.
constexpr std::size_t tallyOffset(Pass pass) {
    return static_cast<std::size_t>(pass) * sizeof(layout::PassTally);
}
constexpr std::size_t batchOffset(std::uint32_t batch) {
    return sizeof(layout::Tallies) + batch * sizeof(layout::Batch);
}

struct ViewAccess {
    static View wrap(const std::shared_ptr<ViewState>& state) { return View(state); }
    /// Throws StaleHandle.
    static ViewState& stateOf(const std::weak_ptr<ViewState>& state);
    static ViewState& stateOf(const View& view) { return stateOf(view.state_); }
};

}  // namespace terracull::detail
