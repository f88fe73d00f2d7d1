#include "refine/join_stages.hpp"

#include "refine/face_stages.hpp"

namespace terracull::detail {

JoinStages::JoinStages(const Device& gl, const FaceStoreDesc& store, std::string_view orderFaces)
    : store_(store), order_(gl, {orderFaces}), join_(gl, {refineShader("refine/join_draws.comp")}) {
    join_.linked();
}

void JoinStages::prepare(const ViewFrame& frame) const {
    if (frame.plan.of(store_.sortedPass).active[kLate]) order_.linked();
}

void JoinStages::orderFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists) const {
    const Pass pass = store_.sortedPass;
    const PassPlan& plan = frame.plan.of(pass);
    if (!plan.active[kLate]) return;
    const DebugGroup stage = compute.stage("translucent order");
    frame.uniforms.bind(compute, pass);
    const auto pages = store_.pages.pages();
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
        if (pages[page].clustersByPass[indexOf(pass)] == 0) continue;
        compute.use(order_,
                    {{"Counters", frame.buffers.counters},
                     {"Spans", frame.unsortedSpans(pass)},
                     {"Words", frame.tables.records.words()},
                     {"Faces", pages[page].faces()},
                     {"Ordered", lists.sortedFaces()}},
                    {{"page", page}});
        compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(plan.firstBatch, kLate));
    }
}

void JoinStages::joinDraws(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const {
    const auto isActive = [&](Pass pass) { return frame.plan.of(pass).active[phase]; };
    const std::size_t workCount = lists.work().size() + (isActive(store_.sortedPass) ? 1 : 0);
    if (workCount == 0 || (phase == kEarly && std::ranges::none_of(store_.refinedPasses, isActive))) return;
    const DebugGroup stage = compute.stage("join draws");
    compute.use(
        join_,
        {{"Counters", frame.buffers.counters}, {"Work", lists.counters()}, {"Spans", frame.buffers.spans[phase]}},
        {{"phase", phase}, {"workCount", workCount}});
    compute.dispatch(workCount);
}

}  // namespace terracull::detail
