#include "refine/face_stages.hpp"

#include "cull/chunk_culler.hpp"

namespace terracull::detail {

FaceStages::FaceStages(const Device& gl, const FacePages& pages, std::string_view cullFaces,
                       std::string_view guessFaces, const ByPhase<std::string>& defines,
                       const std::string& guessDefines)
    : pages_(pages),
      clusters_(compilePhases(gl, refineShader("refine/cull_clusters.comp"), defines)),
      faces_(compilePhases(gl, cullFaces, defines)),
      guessClusters_(gl, {refineShader("refine/guess_clusters.comp")}, guessDefines),
      drawGuess_(gl, {guessFaces}, guessDefines),
      markGuess_(gl, {guessFaces}, guessDefines + "#define MARKS 1\n") {}

void FaceStages::prepare(const Program* earlyClusters) const {
    compileTogether({&faces_[kLate], &faces_[kEarly], &clusters_[kLate],
                     earlyClusters != nullptr ? earlyClusters : &clusters_[kEarly]});
}

void FaceStages::prepareToGuess() const {
    for (const Program* program : {&guessClusters_, &drawGuess_, &markGuess_}) program->start();
}

void FaceStages::cullClusters(Compute& compute, const ViewFrame& frame, const FaceLists& lists,
                              std::size_t phase) const {
    runOnSpans(compute, clusters_[phase], frame, lists, phase);
}

void FaceStages::cullFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase,
                           const InputsOf& ownInputs) const {
    runOnJobs(compute, faces_[phase], frame, lists, phase, ownInputs);
}

void FaceStages::guess(GuessStep step, Compute& compute, const ViewFrame& frame, const FaceLists& lists,
                       const InputsOf& ownInputs) const {
    if (step == GuessStep::Clusters) return runOnSpans(compute, guessClusters_, frame, lists, kLate);
    const DebugGroup stage = compute.stage(step == GuessStep::DrawFaces ? "draw" : "mark");
    runOnJobs(compute, step == GuessStep::DrawFaces ? drawGuess_ : markGuess_, frame, lists, kLate, ownInputs);
}

void FaceStages::runOnSpans(Compute& compute, const Program& program, const ViewFrame& frame, const FaceLists& lists,
                            std::size_t phase) const {
    const DebugGroup stage = compute.stage("clusters");
    for (std::size_t index = 0; index < lists.work().size(); ++index) {
        const auto [pass, page, firstJob, jobRoom] = lists.work()[index];
        if (!frame.plan.of(pass).active[phase]) continue;
        const std::uint32_t batch = frame.plan.of(pass).firstBatch + page;
        frame.uniforms.bind(compute, pass);
        compute.use(program,
                    {{"Counters", frame.buffers.counters},
                     {"Work", lists.counters()},
                     {"Spans", frame.spans(pass, phase, page)},
                     {"Clusters", pages_.pages()[page].clusters()},
                     {"FaceHistory", lists.history(page)},
                     {"Jobs", lists.of(pass).jobs}},
                    {{"workIndex", index}, {"batch", batch}, {"firstJob", firstJob}, {"jobRoom", jobRoom}});
        compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(batch, phase));
    }
}

void FaceStages::runOnJobs(Compute& compute, const Program& program, const ViewFrame& frame, const FaceLists& lists,
                           std::size_t phase, const InputsOf& ownInputs) const {
    const DebugGroup stage = compute.stage("faces");
    for (std::size_t index = 0; index < lists.work().size(); ++index) {
        const auto [pass, page, firstJob, jobRoom] = lists.work()[index];
        if (!frame.plan.of(pass).active[phase]) continue;
        const FaceLists::OfPass& own = lists.of(pass);
        const OwnInputs inputs = ownInputs(index);
        frame.uniforms.bind(compute, pass);
        compute.use(program,
                    {{"Counters", frame.buffers.counters},
                     {"Work", lists.counters()},
                     {"Spans", frame.spans(pass, phase, page)},
                     {"Jobs", own.jobs},
                     {"Faces", pages_.pages()[page].faces()},
                     {"FaceHistory", lists.history(page)},
                     {"Listed", own.listed},
                     {"Commands", inputs.commands},
                     inputs.block},
                    {{"workIndex", index},
                     {"firstJob", firstJob},
                     {"jobRoom", jobRoom},
                     {"listRoom", own.listRoom},
                     {"firstListCommand", inputs.firstListCommand}});
        compute.dispatchIndirect(lists.counters(), FaceLists::workOffset(index) + offsetof(layout::PageWork, jobs) +
                                                       phase * sizeof(layout::Counter));
    }
}

}  // namespace terracull::detail
