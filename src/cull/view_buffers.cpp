#include "cull/view_buffers.hpp"

#include "gl/vertex_inputs.hpp"

#include <cstring>

namespace terracull::detail {

ViewBuffers::OfPass::OfPass(const Device& gl)
    : commands{Buffer(gl, "terracull early commands"), Buffer(gl, "terracull late commands")},
      spansToSort{Buffer(gl, "terracull spans to sort"), Buffer(gl, "terracull spans to sort")} {}

ViewBuffers::ViewBuffers(const Device& gl)
    : counters(gl, "terracull counters"),
      spans{Buffer(gl, "terracull early spans"), Buffer(gl, "terracull late spans")},
      listedEntries(gl, "terracull immediate lists"),
      drawData(gl, "terracull per-draw data"),
      seenSlots(gl, "terracull seen sections"),
      gl_(gl) {
    for (std::uint32_t pass = 0; pass < kMaxPasses; ++pass) passes_.emplace_back(gl);
}

void ViewBuffers::fit(const RenderPassIndex& passes, std::uint32_t slotCount, const ViewSettings& settings) {
    std::uint32_t batches = 0;
    std::size_t entries = 0;
    ByPhase<std::size_t> sharedSpans{};
    bool wantsDrawData = false;
    std::uint32_t inUse = 0;
    for (const PassState* pass : passes.all()) {
        inUse |= 1U << indexOf(pass->index());
        const Room room = roomFor(*pass, settings);
        OfPass& own = passes_[indexOf(pass->index())];
        for (const std::size_t phase : {kEarly, kLate}) {
            own.commands[phase].fit(room.commands[phase] * sizeof(layout::Command));
            sharedSpans[phase] += room.spans[phase];
        }
        for (Buffer& buffer : own.spansToSort) buffer.fit(room.spansToSort * sizeof(layout::Span));
        batches += static_cast<std::uint32_t>(pass->load().byBuffer().size());
        entries += pass->isRetained() ? 0 : pass->load().total().sections;
        wantsDrawData = wantsDrawData || pass->wantsDrawData();
    }
    for (std::uint32_t released = sized_ & ~inUse; released != 0; released &= released - 1) {
        passes_[std::countr_zero(released)] = OfPass(gl_);
    }
    sized_ = inUse;
    counters.fit(batchOffset(batches));
    for (const std::size_t phase : {kEarly, kLate}) spans[phase].fit(sharedSpans[phase] * sizeof(layout::Span));
    listedEntries.fit(entries * sizeof(Entry));
    drawData.fit(wantsDrawData ? std::size_t{slotCount} * BoundDrawData::kStrideBytes : 0);
    seenSlots.fit(settings.maxSeenSections * sizeof(std::uint32_t));
}

void ViewBuffers::beginFrame(StagingRing& ring, const FramePlan& plan) {
    emptyCounters_.assign(sizeof(layout::Tallies), std::byte{0});
    for (const PassPlan* pass : plan.passes()) {
        for (const auto& [early, late] : pass->batches) {
            const layout::Batch batch{.written = {kEmptyCounter, kEmptyCounter},
                                      .sorted = kEmptyCounter,
                                      .first = {early.first, late.first},
                                      .earlyRoom = early.count};
            const auto bytes = std::as_bytes(std::span(&batch, 1));
            emptyCounters_.insert(emptyCounters_.end(), bytes.begin(), bytes.end());
        }
        ring.upload(listedEntries, pass->firstEntry, pass->pass->list().entries());
    }
    ring.upload(counters.name(), 0, emptyCounters_);
}

void ViewBuffers::emptyBatches(StagingRing& ring) const {
    ring.upload(counters.name(), batchOffset(0), std::span(emptyCounters_).subspan(batchOffset(0)));
}

std::size_t ViewBuffers::bytes() const {
    std::size_t total = 0;
    for (const Buffer* buffer : {&counters, &spans[kEarly], &spans[kLate], &listedEntries, &drawData, &seenSlots}) {
        total += buffer->bytes();
    }
    for (const OfPass& pass : passes_) {
        for (const Buffer& buffer : pass.commands) total += buffer.bytes();
        for (const Buffer& buffer : pass.spansToSort) total += buffer.bytes();
    }
    return total;
}

}  // namespace terracull::detail
