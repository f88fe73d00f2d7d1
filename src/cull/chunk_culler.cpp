#include "cull/chunk_culler.hpp"

namespace terracull::detail {
namespace {

std::size_t workGroupsFor(std::size_t threads) {
    return roundUp(threads, layout::kWorkGroupSize) / layout::kWorkGroupSize;
}

}  // namespace

ByPhase<Program> compilePhases(const Device& gl, std::string_view source, const ByPhase<std::string>& defines) {
    return {Program(gl, {source}, defines[kEarly] + "#define LATE 0\n"),
            Program(gl, {source}, defines[kLate] + "#define LATE 1\n")};
}

ChunkCuller::ChunkCuller(const Device& gl)
    : groups_(gl, {cullShader("cull/cull_groups.comp")}),
      boxes_(gl, {cullShader("cull/cull_boxes.comp")}),
      drawData_(gl, {cullShader("cull/write_draw_data.comp")}),
      sections_(compilePhases(gl, cullShader("cull/cull_sections.comp"))),
      mergeSpans_(gl, {cullShader("cull/merge_spans.comp")}),
      mergeToCommands_(gl, {cullShader("cull/merge_to_commands.comp")}) {
    compileTogether({&groups_, &sections_[kEarly], &sections_[kLate]});
}

void ChunkCuller::prepareLate(const ViewFrame& frame) const {
    if (frame.boxes.size() != 0) boxes_.linked();
    for (const PassPlan* plan : frame.plan.passes()) {
        if (!plan->active[kLate]) continue;
        const std::uint32_t roundsToCommands = plan->sortRounds != 0 && plan->pass->sortsToCommands() ? 1 : 0;
        if (roundsToCommands != 0) mergeToCommands_.linked();
        if (plan->sortRounds > roundsToCommands) mergeSpans_.linked();
        if (plan->pass->wantsDrawData() && plan->pass->traits().store == nullptr) drawData_.linked();
    }
}

void ChunkCuller::cullGroups(Compute& compute, const ViewFrame& frame) const {
    const GroupTable& groups = frame.tables.groups;
    if (groups.end() == 0) return;
    const DebugGroup stage = compute.stage("groups");
    frame.uniforms.bindCommon(compute);
    compute.use(groups_, {{"Groups", groups.groups()}, {"VisibleGroups", frame.history.visibleGroups()}},
                {{"groupCount", groups.end()}});
    compute.dispatch(workGroupsFor(groups.end()));
}

void ChunkCuller::cullBoxes(Compute& compute, const ViewFrame& frame) const {
    const ViewBoxes& boxes = frame.boxes;
    if (boxes.size() == 0) return;
    const DebugGroup stage = compute.stage("boxes");
    frame.uniforms.bindCommon(compute);
    compute.use(boxes_, {{"Boxes", boxes.corners()}, {"Answers", boxes.answers()}}, {{"boxCount", boxes.size()}});
    compute.dispatch(workGroupsFor(boxes.size()));
}

void ChunkCuller::runOnEntries(Compute& compute, const Program& program, const ViewFrame& frame, const PassPlan& plan,
                               std::size_t phase) {
    const SectionTables& tables = frame.tables;
    const ViewBuffers& buffers = frame.buffers;
    const PassState& pass = *plan.pass;
    const ViewBuffers::OfPass& own = buffers.of(pass.index());
    frame.uniforms.bind(compute, pass.index());
    compute.use(program,
                {{"Records", tables.records.records()},
                 {"Words", tables.records.words()},
                 {"Entries", pass.isRetained() ? tables.groups.entries() : buffers.listedEntries},
                 {"VisibleGroups", frame.history.visibleGroups()},
                 {"Stamps", frame.history.stamps()},
                 {"Counters", buffers.counters},
                 {"Commands", own.commands[phase]},
                 {"Spans", plan.sharesSpans() ? buffers.spans[phase] : own.spansToSort[0]},
                 {"SeenSlots", buffers.seenSlots},
                 {"DrawData", buffers.drawData}},
                {{"groupCount", tables.groups.end()}});
    if (!pass.isRetained()) return compute.dispatch(workGroupsFor(plan.entryCount));
    compute.dispatchIndirect(frame.history.visibleGroups(),
                             indexOf(pass.index()) * sizeof(layout::GroupList) + offsetof(layout::GroupList, groups));
}

void ChunkCuller::cullSections(Compute& compute, const ViewFrame& frame, std::size_t phase) const {
    const DebugGroup stage = compute.stage("sections");
    for (const PassPlan* plan : frame.plan.passes()) {
        if (!plan->active[phase]) continue;
        const PassState& pass = *plan->pass;
        // Where no count says which commands were written, the others must be empty.
        if (plan->writes == Writes::CommandsInOrder || !drawsWithCount(frame.gl.driver, indexTypeOf(pass.desc()))) {
            frame.buffers.of(pass.index()).commands[phase].clear(plan->commandCount[phase] * sizeof(layout::Command));
        }
        if (pass.wantsDrawData() && pass.traits().store == nullptr)
            runOnEntries(compute, drawData_, frame, *plan, phase);
        runOnEntries(compute, sections_[phase], frame, *plan, phase);
    }
}

void ChunkCuller::sortSections(Compute& compute, const ViewFrame& frame, std::uint32_t round) const {
    for (const PassPlan* plan : frame.plan.passes()) {
        if (!plan->active[kLate] || round >= plan->sortRounds) continue;
        const DebugGroup stage = compute.stage("sort");
        const ViewBuffers::OfPass& own = frame.buffers.of(plan->pass->index());
        const bool toCommands = round + 1 == plan->sortRounds && plan->pass->sortsToCommands();
        frame.uniforms.bind(compute, plan->pass->index());
        compute.use(toCommands ? mergeToCommands_ : mergeSpans_,
                    {{"Counters", frame.buffers.counters},
                     {"Records", frame.tables.records.records()},
                     {"Unmerged", own.spansToSort[round % 2]},
                     {"Merged", own.spansToSort[(round + 1) % 2]},
                     {"Commands", own.commands[kLate]}},
                    {{"roundIndex", round}, {"roundCount", plan->sortRounds}});
        compute.dispatchIndirect(frame.buffers.counters,
                                 ViewBuffers::batchOffset(plan->firstBatch) + offsetof(layout::Batch, sorted));
    }
}

}  // namespace terracull::detail
