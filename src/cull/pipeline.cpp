#include "cull/pipeline.hpp"

#include "common/fail.hpp"
#include "cull/depth_probe.hpp"
#include "gl/probes.hpp"

namespace terracull::detail {
namespace {
constexpr std::size_t kMostStagingBytes = std::size_t{64} << 20;
}  // namespace

Pipeline::Pipeline(const CullerDesc& desc)
    : gl(desc),
      ring(gl, desc.stagingBytes, kMostStagingBytes),
      uploader(gl, ring),
      tables(gl, desc.initialSlots),
      passes(gl.driver, tables),
      views(gl, ring, tables, passes),
      sections(tables, passes, views),
      defaults_(gl),
      pyramidBuilder_(gl),
      chunkCuller_(gl),
      predictor_(gl, pyramidBuilder_, chunkCuller_) {
    const ErrorWatch errors(gl);
    probeDriver(gl);
    const std::string misreading = probeDepth(gl, ring, defaults_, pyramidBuilder_);
    errors.check("probing the driver");
    gl.driver.ignoreDepth = !misreading.empty();
    gl.mayQuery = desc.restoreState;

    driverInfo_ = describeDriver(gl.driver);
    driverInfo_.maxSections = mostSections(gl.driver);
    gl.log(LogLevel::Info, concat(gl.driver.renderer, ", OpenGL ", gl.driver.version));
    for (const DriverNote& note : driverInfo_.workarounds) gl.log(LogLevel::Info, concat(note.name, ": ", note.text));
    for (const DriverNote& note : driverInfo_.faults) gl.log(LogLevel::Warning, note.text);
    if (gl.driver.ignoreDepth) gl.log(LogLevel::Warning, concat("occlusion culling is off: ", misreading));
}

void Pipeline::upload(bool mayDispatch) {
    const bool ofStore = upkeep != nullptr && upkeep->hasChanges();
    if (!ofStore && !tables.hasChanges()) return;
    const ErrorWatch errors(gl);
    uploader.begin();
    tables.send(uploader);
    if (ofStore) upkeep->send(uploader);
    uploader.send(mayDispatch ? &defaults_ : nullptr);
    errors.check("uploading sections");
    tables.forgetChanges();
    if (ofStore) upkeep->forgetChanges();
}

void Pipeline::cullEarly(ViewState& view) {
    const ErrorWatch errors(gl);
    view.requireReady();
    view.endFrame();
    if (upkeep != nullptr) upkeep->beforeFrame();
    upload(true);
    uploader.endFrame();
    ring.endFrame();
    views.beginFrame(view);
    if (view.guess.isPossible()) predictor_.prepare(view);
    runPhase(view, kEarly, {});
    errors.check("culling the early phase");
    view.endPhase(kEarly);
}

void Pipeline::cullLate(ViewState& view, const DepthSource& source) {
    view.requireCulled(kEarly, "cullLate()");
    if (view.hasCulled(kLate)) {
        fail(ErrorCode::OutOfOrder, "cullLate() has already run in this frame; call cullEarly() first");
    }
    // If any of this throws, the host can try again with other depth.
    const ErrorWatch errors(gl);
    const ViewCamera& camera = view.frame.camera;
    const bool readsDepth = view.usesOcclusion() && !camera.isBlank();
    const DepthInput depth =
        readsDepth ? view.depth.open(source, camera.camera(), view.frame.room, view.frameNumber()) : DepthInput{};
    pyramidBuilder_.prepare(depth, view.frame.room.size(), view.pyramid);
    chunkCuller_.prepareLate(view.frame);
    view.reports.prepare(view.frame, view.frameNumber());

    Undo unreport([&] { view.reports.withdraw(); });
    view.beginLate(depth);
    runPhase(view, kLate, depth);
    view.reports.publish(view.frame);
    errors.check("culling the late phase");
    unreport.dismiss();
    view.endPhase(kLate);
}

// The frame on the GPU. What lies between two barriers may run at once, and a barrier with no work on either side of
// it is not issued. docs/architecture.md has the buffers that each stage reads and writes.
void Pipeline::runPhase(ViewState& view, std::size_t phase, const DepthInput& depth) const {
    const ViewFrame& frame = view.frame;
    if (frame.camera.isBlank()) return;
    const bool late = phase == kLate;
    Compute compute(gl, defaults_, late ? "terracull late" : "terracull early");
    compute.bindUniforms(layout::kViewBinding, frame.camera.buffer());
    frame.uniforms.bindCommon(compute);

    // The early phase tests no depth, and starts from the groups that the last late phase found, or a guess.
    if (!late && view.guess.isDue()) predictor_.guess(compute, view);
    if (late) {
        pyramidBuilder_.build(compute, depth, frame.camera, view.pyramid);
        chunkCuller_.cullGroups(compute, frame);
        chunkCuller_.cullBoxes(compute, frame);
        compute.barrier();
    }

    if (late || view.mayStillBeDrawing()) compute.barrierAfterDraws();
    chunkCuller_.cullSections(compute, frame, phase);
    compute.barrier();

    // The sort and the stores need nothing of each other, so they share three barriers.
    static_assert(FramePlan::kMostSortRounds == 3);
    for (const StoreStep step : {StoreStep::First, StoreStep::Second, StoreStep::Last}) {
        if (late) chunkCuller_.sortSections(compute, frame, static_cast<std::uint32_t>(step));
        for (const auto& store : view.storeViews()) store->cull(step, compute, frame, phase);
        compute.barrier();
    }
    compute.finish();
}

}  // namespace terracull::detail
