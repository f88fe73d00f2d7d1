#include "cull/core.hpp"

#include "common/fail.hpp"
#include "gl/log.hpp"

namespace terracull::detail {

Core::Core(const CullerDesc& desc)
    : gl(desc.loadGl),
      log(desc.log ? desc.log : defaultLog()),
      ring(gl, desc.stagingBytes),
      passes(*this),
      sections(*this, desc.initialSlots),
      chunkCuller_(gl),
      depthReader_(gl) {
    passes.add("primary", {});
    passes.add("second", {});
    passes.add("sorted", {.sorted = true});

    gl.info.indirectCount = desc.indirectCount;
    const std::string fault = depthReader_.probe();
    gl.info.occlusion = fault.empty();
    if (!fault.empty()) log(LogLevel::Warning, concat("occlusion culling is off: ", fault));
    log(LogLevel::Info, concat(gl.info.renderer, ", OpenGL ", gl.info.version, ", drawing with ",
                               desc.indirectCount ? "indirect counts" : "zero-count commands"));
}

View Core::createView(const ViewSettings& settings) {
    auto view = std::make_shared<ViewState>(*this);
    view->setSettings(settings);
    views_.push_back(view);
    return ViewAccess::wrap(view);
}

void Core::destroyView(const ViewState& view) {
    std::erase_if(views_, [&](const auto& owned) { return owned.get() == &view; });
}

ViewState& Core::stateOf(const View& view) const {
    ViewState& state = ViewAccess::stateOf(view);
    if (&state.core != this) fail(ErrorCode::InvalidArgument, "the view was made by another instance");
    return state;
}

void Core::fit(PassData& pass) {
    sections.fit();
    pass.groups().fit();
    for (const auto& view : views_) view->fit(pass);
}

void Core::fitIfAble(PassData& pass) noexcept {
    try {
        fit(pass);
    } catch (const Error&) {
        // cullEarly() tries again, and can report it.
    }
}

void Core::cullEarly(ViewState& view) {
    view.beginFrame();
    sections.flush();
    if (!view.isBlank()) {
        const SavedComputeState saved(gl);
        const DebugGroup group(gl, "terracull early");
        chunkCuller_.run(view, kEarly);
    }
    view.stage = ViewState::Stage::CulledEarly;
}

void Core::cullLate(ViewState& view, const DepthSource& depth) {
    view.requireCulled(kEarly, "cullLate()");
    if (view.stage == ViewState::Stage::CulledLate) {
        fail(ErrorCode::OutOfOrder, "cullLate() has already run in this frame; call cullEarly() first");
    }
    const bool readsDepth = view.usesOcclusion() && !view.isBlank();
    const DepthInput input = depthReader_.prepare(view, readsDepth ? depth : DepthSource::none());
    view.reports.prepare(view);
    view.beginLate(input);
    if (!view.isBlank()) {
        const SavedComputeState saved(gl);
        const DebugGroup group(gl, "terracull late");
        const DepthReader::Bindings bindings = depthReader_.buildPyramid(view, input);
        chunkCuller_.run(view, kLate);
    }
    view.reports.publish(view);
    view.stage = ViewState::Stage::CulledLate;
}

MemoryStats Core::memory() const {
    MemoryStats total = sections.memory();
    for (const PassData* pass : passes.all()) {
        total.liveBytes += pass->groups().memory().liveBytes;
        total.reservedBytes += pass->groups().memory().reservedBytes;
    }
    total.stagingBytes = ring.bytes();
    return total;
}

}  // namespace terracull::detail
