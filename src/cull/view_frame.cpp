#include "cull/view_frame.hpp"

namespace terracull::detail {

IndexType indexTypeOf(const PassDesc& desc) {
    if (desc.indexing == Indexing::None) return IndexType::Unindexed;
    return desc.indexBits == 16 ? IndexType::Short : IndexType::Int;
}

ViewFrame::ViewFrame(const Device& device, StagingRing& ring, const SectionTables& sectionTables)
    : gl(device), tables(sectionTables), camera(gl, ring), uniforms(gl), buffers(gl), history(gl), boxes(gl) {}

IndirectCommands ViewFrame::commands(Pass pass, std::size_t phase, std::uint32_t part) const {
    const PassPlan& planned = plan.of(pass);
    if (!planned.active[phase]) return {};
    const bool inOrder = planned.writes == Writes::CommandsInOrder;
    CommandRange range;
    if (inOrder) {
        range = planned.regions.find(part).value_or(CommandRange{});
    } else if (part < planned.batches.size()) {
        range = planned.batches[part][phase];
    }
    if (range.count == 0) return {};

    IndirectCommands found{buffers.of(pass).commands[phase].name(), range.first * sizeof(layout::Command), range.count};
    if (!inOrder && drawsWithCount(gl.driver, indexTypeOf(planned.pass->desc()))) {
        const std::uint32_t batch = planned.firstBatch + part;
        const std::size_t counter = planned.writes == Writes::SpansToSort
                                        ? ViewBuffers::batchOffset(batch) + offsetof(layout::Batch, sorted)
                                        : ViewBuffers::writtenOffset(batch, phase);
        found.countBuffer = buffers.counters.name();
        found.countOffsetBytes = counter + offsetof(layout::Counter, count);
    }
    return found;
}

BufferRange ViewFrame::spans(Pass pass, std::size_t phase, std::uint32_t buffer) const {
    const CommandRange range = plan.of(pass).batches[buffer][phase];
    return {buffers.spans[phase], range.first * sizeof(layout::Span), range.count * sizeof(layout::Span)};
}

}  // namespace terracull::detail
