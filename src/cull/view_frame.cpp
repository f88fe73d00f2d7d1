// What a view uploads for each frame. All of it depends on the passes and their buffers, none on the sections.
#include "common/fail.hpp"
#include "cull/core.hpp"
#include "packing/view_block.hpp"

#include <cstring>

namespace terracull::detail {
namespace {

constexpr layout::Counter kEmptyCounter{{0, 1, 1}, 0};
// A very full translucent section is ordered by several rows of work groups. That bounds each thread's run, which
// Mesa's software driver cuts off after 65,535 loop iterations.
constexpr std::uint32_t kElementsPerOrderRow = 6 * 2048;

layout::Tallies emptyTallies() {
    layout::Tallies tallies{};
    for (layout::PassTally& pass : tallies.passes) pass.groups[kEarly] = pass.groups[kLate] = kEmptyCounter;
    return tallies;
}

std::int32_t flagsOf(const ViewState& view, const PassData& pass) {
    const PassDesc& desc = pass.desc();
    const auto flag = [](bool on, std::uint32_t bit) { return static_cast<std::int32_t>(on ? bit : 0U); };
    return flag(!pass.isRetained(), layout::kFromList) | flag(pass.keepsOrder(), layout::kKeepOrder) |
           flag(pass.sortsOnGpu(), layout::kSortSections) |
           flag(pass.role() == PassRole::Requests, layout::kRequestsOnly) |
           flag(view.refines(pass), layout::kSpanFacings) |
           flag(desc.doubleSided || view.settings.keepBackFaces, layout::kDoubleSided) |
           flag(desc.gridAligned, layout::kGridAligned) | flag(desc.indexing == Indexing::None, layout::kUnindexed) |
           flag(pass.wantsDrawData(), layout::kWriteDrawData);
}

}  // namespace

void ViewState::requireCulled(std::size_t phase, const char* call) const {
    if (!frustum) fail(ErrorCode::NoCamera, "call View::setCamera() before ", call);
    if (stage == Stage::Idle || (phase == kLate && stage != Stage::CulledLate)) {
        fail(ErrorCode::OutOfOrder, call, " must follow ", stage == Stage::Idle ? "cullEarly()" : "cullLate()",
             ", with the same camera and settings");
    }
    if (frameEpoch != core.epoch()) {
        fail(ErrorCode::OutOfOrder, "sections or passes were edited between cullEarly() and ", call);
    }
}

void ViewState::uploadCamera() {
    if (!frustum) fail(ErrorCode::NoCamera, "call View::setCamera() before culling or drawing");
    if (cameraUploaded_) return;
    block = packViewBlock(camera, settings, core.gl.info.subpixelBits);
    core.ring.upload(uniforms, 0, std::span<const layout::TcView>(&block, 1));
    cameraUploaded_ = true;
}

void ViewState::advanceStamps() {
    stamp_ += 2;
    if (stamp_ == 0) {
        history.clear(history.bytes());
        stamp_ = 2;
    }
    block.stampSeenBefore = stampOfLastLate_;
    block.stampDrawnEarly = stamp_;
    block.stampSeen = stamp_ + 1;
}

void ViewState::packUniforms(std::uint32_t index, const FrustumControl& frustumControl,
                             const layout::PassBlock& passBlock) {
    if (!frustum) return;
    std::ranges::copy(frustum->block(frustumControl), &uniformBytes_[frustumOffset(index)]);
    std::memcpy(&uniformBytes_[passBlockOffset(index)], &passBlock, sizeof passBlock);
}

void ViewState::layOutPass(const PassData& pass, std::uint32_t& listEntries) {
    PassView& plan = of(pass);
    plan.firstBatch = static_cast<std::uint32_t>(batches_.size());
    plan.batches.clear();
    plan.commandCount = {};
    for (const CommandNeeds& needs : pass.needsByBuffer()) {
        auto& ranges = plan.batches.emplace_back();
        for (const std::size_t phase : {kEarly, kLate}) {
            ranges[phase] = {plan.commandCount[phase], commandCapacity(pass, needs, phase)};
            plan.commandCount[phase] += ranges[phase].count;
        }
        batches_.push_back({.commands = {kEmptyCounter, kEmptyCounter},
                            .clusters = {kEmptyCounter, kEmptyCounter},
                            .firstCommand = {ranges[kEarly].first, ranges[kLate].first},
                            .earlyRoom = ranges[kEarly].count});
    }
    if (pass.role() == PassRole::Ordered && !plan.batches.empty()) {
        const std::uint32_t rows = pass.largestElementCount() / kElementsPerOrderRow + 1;
        batches_.back().commands[kLate].workGroups[1] = std::min(rows, core.gl.info.maxWorkGroups);
    }
    if (pass.keepsOrder()) {
        plan.commandCount.fill(pass.listCommands());
        pass.copyRegions(plan.regions);
    }
    plan.listLength = static_cast<std::uint32_t>(pass.list().size());
    core.ring.upload(lists, listEntries, pass.list());

    const PassDesc& desc = pass.desc();
    const bool shared = desc.indexing == Indexing::Shared;
    const bool ofHost = pass.role() == PassRole::Host;
    packUniforms(indexOf(pass.index()),
                 {.entryCount = static_cast<std::int32_t>(pass.isRetained() ? pass.needs().sections : plan.listLength),
                  .firstIndexMask = desc.indexing == Indexing::Own ? -1 : 0,
                  .bypassFrustum = settings.bypassFrustum ? 1 : 0,
                  .flags = flagsOf(*this, pass),
                  .firstEntry = static_cast<std::int32_t>(pass.isRetained() ? 0 : listEntries),
                  .verticesPerPrimitive = shared ? desc.verticesPerPrimitive : 3,
                  .indicesPerPrimitive = shared ? desc.indicesPerPrimitive : 3},
                 {.sectionSize = desc.sectionSize,
                  .index = indexOf(pass.index()),
                  .eyeCell = eyeCell(block, desc.sectionSize),
                  .firstBatch = plan.firstBatch,
                  .padding = desc.padding + settings.padding + (ofHost ? originPadding(block) : 0.0F),
                  .paddingPerCell = pass.role() == PassRole::Refined ? layout::kMaxExpansion : 0.0F,
                  .groupCount = pass.groups().groupCount(),
                  .commandsPerSection = pass.mostCommandsPerSection()});
    listEntries += plan.listLength;
}

void ViewState::beginFrame() {
    if (!frustum) fail(ErrorCode::NoCamera, "call View::setCamera() before cullEarly()");
    for (const PassData* pass : core.passes.all()) static_cast<void>(pass->list());
    stage = Stage::Idle;
    for (const PassData* pass : core.passes.all()) fit(*pass);
    ++frame;
    frameEpoch = core.epoch();

    block = packViewBlock(camera, settings, core.gl.info.subpixelBits);
    block.maxWorkGroups = core.gl.info.maxWorkGroups;
    block.seenCapacity = settings.maxSeenSections;
    if (usesOcclusion() && !settings.bypassFrustum) packGuardBand(block, lastWindowFromEye_);
    advanceStamps();
    std::memcpy(uniformBytes_.data(), &block, sizeof block);

    batches_.clear();
    std::uint32_t listEntries = 0;
    std::uint32_t blocks = 0;
    for (const PassData* pass : core.passes.all()) {
        layOutPass(*pass, listEntries);
        blocks = indexOf(pass->index()) + 1;
    }
    const layout::Tallies tallies = emptyTallies();
    core.ring.upload(control, 0, std::span(&tallies, 1));
    core.ring.upload(control.name(), batchOffset(0), std::as_bytes(std::span(batches_)));
    core.ring.upload(uniforms.name(), 0, std::span(uniformBytes_).first(frustumOffset(blocks)));
    cameraUploaded_ = true;
}

void ViewState::uploadBoxes() {
    const glm::dvec3 eye = glm::dvec3(block.anchor) + glm::dvec3(block.eye);
    boxScratch_.clear();
    for (const WorldBox& box : boxes) {
        const glm::dvec3 slack = 1e-6 * (glm::abs(box.min - eye) + glm::abs(box.max - eye) + 16.0);
        boxScratch_.emplace_back(box.min - eye - slack, 0.0F);
        boxScratch_.emplace_back(box.max - eye + slack, 0.0F);
    }
    core.ring.upload(boxCorners, 0, std::span<const glm::vec4>(boxScratch_));
    packUniforms(
        kBoxesBlock,
        {.entryCount = static_cast<std::int32_t>(boxes.size()), .bypassFrustum = settings.bypassFrustum ? 1 : 0}, {});
    core.ring.upload(uniforms.name(), frustumOffset(kBoxesBlock),
                     std::span(uniformBytes_).subspan(frustumOffset(kBoxesBlock)));
}

void ViewState::beginLate(const DepthInput& input) {
    if (input.texture != 0) block.flags |= layout::kHasDepth;
    block.latePhases = latePhases_++;
    block.nearnessMargin += input.resolution;
    block.depthOffset = input.needsResolve() ? glm::ivec2(0) : glm::ivec2(camera.viewport.x, camera.viewport.y);
    core.ring.upload(uniforms, 0, std::span<const layout::TcView>(&block, 1));
    stampOfLastLate_ = block.stampSeen;
    lastWindowFromEye_ = block.windowFromEye;
    if (!boxes.empty()) uploadBoxes();
}

}  // namespace terracull::detail
