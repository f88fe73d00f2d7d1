// A view's settings and the size of its buffers. Its frame is in view_frame.cpp.
#include "cull/view_state.hpp"

#include "common/fail.hpp"
#include "cull/core.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

constexpr std::size_t kDrawDataBytes = 16;
constexpr std::size_t kSortItemBytes = 8;
// A view seldom sees half of a large page, and what has no room in the early phase is only drawn late.
constexpr std::uint32_t kLeastEarlySpans = 4096;

void checkSettings(const ViewSettings& settings) {
    const auto check = [](const char* field, float value, bool mayBeInfinite = false) {
        if (!(value >= 0.0F) || (std::isinf(value) && !mayBeInfinite)) {
            fail(ErrorCode::InvalidArgument, "ViewSettings::", field, " is ", value, "; it must be a number from 0 up");
        }
    };
    check("range", settings.range, true);
    check("padding", settings.padding);
    check("depthBias", settings.depthBias);
    check("depthBiasSlope", settings.depthBiasSlope);
    check("lodPixels", settings.lodPixels);
}

}  // namespace

PassView::PassView(const Device& gl)
    : groupStates(gl, "terracull group states"),
      commands{Buffer(gl, "terracull early commands"), Buffer(gl, "terracull late commands")},
      sortItems{Buffer(gl, "terracull sort items"), Buffer(gl, "terracull sort items")} {}

ViewState::ViewState(Core& owner)
    : core(owner),
      uniforms(owner.gl, "terracull uniforms", frustumOffset(kBoxesBlock + 1)),
      control(owner.gl, "terracull counters"),
      history(owner.gl, "terracull section history"),
      draws(owner.gl, "terracull per-draw data"),
      lists(owner.gl, "terracull immediate lists"),
      boxCorners(owner.gl, "terracull boxes"),
      boxAnswers(owner.gl, "terracull box answers"),
      uniformBytes_(uniforms.bytes()) {
    for (std::uint32_t pass = 0; pass < kMaxPasses; ++pass) passViews.emplace_back(owner.gl);
}

ViewState& ViewAccess::stateOf(const std::weak_ptr<ViewState>& state) {
    const std::shared_ptr<ViewState> locked = state.lock();
    if (!locked) fail(ErrorCode::StaleHandle, "the view was moved from or destroyed, or the instance that made it was");
    return *locked;
}

void ViewState::setCamera(const Camera& newCamera) {
    frustum = FrustumExtractor(newCamera);
    camera = newCamera;
    cameraUploaded_ = false;
    stage = Stage::Idle;
}

void ViewState::setSettings(const ViewSettings& newSettings) {
    checkSettings(newSettings);
    const ViewSettings before = std::exchange(settings, newSettings);
    cameraUploaded_ = false;
    stage = Stage::Idle;
    try {
        for (const PassData* pass : core.passes.all()) fit(*pass);
    } catch (const Error&) {
        settings = before;
        throw;
    }
    // The list of seen slots comes before the stamps, and a slot left there must not pass for one.
    if (settings.maxSeenSections != before.maxSeenSections) history.clear(history.bytes());
}

bool ViewState::usesOcclusion() const {
    return settings.occlusion && core.gl.info.occlusion;
}

bool ViewState::refines(const PassData& pass) const {
    return pass.role() == PassRole::Refined && settings.quadBudget != 0 && !settings.bypassFrustum;
}

bool ViewState::isActive(const PassData& pass, std::size_t phase) const {
    if (isBlank() || of(pass).commandCount[kLate] == 0) return false;
    return phase == kLate || (usesOcclusion() && !pass.desc().sorted);
}

std::uint32_t ViewState::commandCapacity(const PassData& pass, const CommandNeeds& needs, std::size_t phase) const {
    if (phase == kEarly && pass.desc().sorted) return 0;
    if (pass.sortsOnGpu()) return needs.sections * pass.mostCommandsPerSection();
    if (!refines(pass)) return needs.commands;
    return phase == kLate ? needs.sections : std::max(needs.sections / 2, std::min(needs.sections, kLeastEarlySpans));
}

void ViewState::fit(const PassData& pass) {
    std::size_t batchCount = 0;
    std::size_t listEntries = 0;
    for (const PassData* other : core.passes.all()) {
        batchCount += other->needsByBuffer().size();
        if (!other->isRetained()) listEntries += other->needs().sections;
    }
    const std::size_t slots = core.sections.slotCount();
    control.fit(batchOffset(static_cast<std::uint32_t>(batchCount)));
    lists.fit(listEntries * sizeof(Entry));
    history.fit((slots + settings.maxSeenSections) * sizeof(std::uint32_t), Buffer::Contents::KeptThenZero);
    if (pass.wantsDrawData()) draws.fit(slots * kDrawDataBytes);

    PassView& buffers = of(pass);
    buffers.groupStates.fit(pass.groups().groupCount() * sizeof(layout::GroupState), Buffer::Contents::KeptThenZero);
    for (const std::size_t phase : {kEarly, kLate}) {
        // A host's buffers can be many, and only the room for spans depends on how sections are spread over them.
        std::size_t commands = 0;
        for (const CommandNeeds& needs : refines(pass) ? pass.needsByBuffer() : std::span(&pass.needs(), 1)) {
            commands += commandCapacity(pass, needs, phase);
        }
        buffers.commands[phase].fit(commands * sizeof(layout::Command));
    }
    for (Buffer& items : buffers.sortItems) items.fit(pass.sortsOnGpu() ? pass.needs().sections * kSortItemBytes : 0);
    if (core.refiner != nullptr) core.refiner->fit(*this, pass);
}

ViewMemory ViewState::memory() const {
    ViewMemory total{.tableBytes = reports.bytes(), .depthBytes = depth.bytes()};
    for (const Buffer* buffer : {&uniforms, &control, &history, &draws, &lists, &boxCorners, &boxAnswers}) {
        total.tableBytes += buffer->bytes();
    }
    for (const PassView& pass : passViews) {
        total.tableBytes += pass.groupStates.bytes();
        for (std::size_t i = 0; i < 2; ++i) total.tableBytes += pass.commands[i].bytes() + pass.sortItems[i].bytes();
    }
    if (refinerState) refinerState->addMemory(total);
    return total;
}

std::size_t ViewState::frustumOffset(std::uint32_t index) const {
    const std::size_t alignment = core.gl.uniformAlignment;
    const std::size_t stride =
        roundUp(sizeof(layout::Frustum), alignment) + roundUp(sizeof(layout::PassBlock), alignment);
    return roundUp(sizeof(layout::TcView), alignment) + index * stride;
}

std::size_t ViewState::passBlockOffset(std::uint32_t index) const {
    return frustumOffset(index) + roundUp(sizeof(layout::Frustum), core.gl.uniformAlignment);
}

}  // namespace terracull::detail
