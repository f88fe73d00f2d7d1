#include "refine/face_stages.hpp"

#include "cull/chunk_culler.hpp"

namespace terracull::detail {

FaceStages::FaceStages(const Device& gl, const FaceStoreDesc& store, const FaceShaders& shaders)
    : store_(store),
      shaders_(shaders),
      order_(gl, {shaders.orderFaces}),
      clusters_(compilePhases(gl, refineShader("refine/cull_clusters.comp"))),
      faces_(compilePhases(gl, shaders.cullFaces)),
      join_(gl, {refineShader("refine/join_draws.comp")}) {}

void FaceStages::run(StoreStep step, Compute& compute, const ViewFrame& frame, const FaceLists& lists,
                     std::size_t phase) const {
    switch (step) {
        case StoreStep::First:
            if (phase == kLate) orderFaces(compute, frame, lists);
            return cullClusters(compute, frame, lists, phase);
        case StoreStep::Second: return cullFaces(compute, frame, lists, phase);
        case StoreStep::Last: return joinDraws(compute, frame, lists, phase);
    }
}

void FaceStages::orderFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists) const {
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
                     {"Faces", pages[page].faces},
                     {"Ordered", lists.sortedFaces()}},
                    {{"page", page}});
        compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(plan.firstBatch, kLate));
    }
}

void FaceStages::cullClusters(Compute& compute, const ViewFrame& frame, const FaceLists& lists,
                              std::size_t phase) const {
    const DebugGroup stage = compute.stage("clusters");
    for (std::size_t index = 0; index < lists.work().size(); ++index) {
        const auto [pass, page, firstJob, jobRoom] = lists.work()[index];
        if (!frame.plan.of(pass).active[phase]) continue;
        const std::uint32_t batch = frame.plan.of(pass).firstBatch + page;
        frame.uniforms.bind(compute, pass);
        compute.use(clusters_[phase],
                    {{"Counters", frame.buffers.counters},
                     {"Work", lists.counters()},
                     {"Spans", frame.spans(pass, phase, page)},
                     {"Clusters", store_.pages.pages()[page].clusters},
                     {"FaceHistory", lists.history(page)},
                     {"Jobs", lists.of(pass).jobs}},
                    {{"workIndex", index}, {"batch", batch}, {"firstJob", firstJob}, {"jobRoom", jobRoom}});
        compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(batch, phase));
    }
}

void FaceStages::cullFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const {
    const DebugGroup stage = compute.stage("faces");
    for (std::size_t index = 0; index < lists.work().size(); ++index) {
        const auto [pass, page, firstJob, jobRoom] = lists.work()[index];
        if (!frame.plan.of(pass).active[phase]) continue;
        const FaceLists::OfPass& own = lists.of(pass);
        frame.uniforms.bind(compute, pass);
        compute.use(faces_[phase],
                    {{"Work", lists.counters()},
                     {"Spans", frame.spans(pass, phase, page)},
                     {"Jobs", own.jobs},
                     {"Faces", store_.pages.pages()[page].faces},
                     {"FaceHistory", lists.history(page)},
                     {"Listed", own.listed},
                     {shaders_.tableBlock, shaders_.table}},
                    {{"workIndex", index}, {"firstJob", firstJob}, {"jobRoom", jobRoom}, {"listRoom", own.listRoom}});
        compute.dispatchIndirect(lists.counters(), FaceLists::workOffset(index) + offsetof(layout::PageWork, jobs) +
                                                       phase * sizeof(layout::Counter));
    }
}

void FaceStages::joinDraws(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const {
    const auto isActive = [&](Pass pass) { return frame.plan.of(pass).active[phase]; };
    const std::size_t workCount = lists.work().size() + (isActive(store_.sortedPass) ? 1 : 0);
    if (workCount == 0 || (phase == kEarly && std::ranges::none_of(store_.refinedPasses, isActive))) return;
    const DebugGroup stage = compute.stage("join draws");
    compute.use(
        join_,
        {{"Counters", frame.buffers.counters}, {"Work", lists.counters()}, {"Spans", frame.buffers.spans[phase]}},
        {{"phase", phase}, {"workCount", workCount}, {"listRoom", lists.mostListed()}});
    compute.dispatch(workCount);
}

}  // namespace terracull::detail
