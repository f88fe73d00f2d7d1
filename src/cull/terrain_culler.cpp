// The public handle to a Pipeline.
#include <terracull/culler.hpp>

#include "common/fail.hpp"
#include "cull/pipeline.hpp"

namespace terracull {

using detail::Pipeline;

Pipeline& Pipeline::of(const TerrainCuller& culler) {
    if (!culler.pipeline_) fail(ErrorCode::StaleHandle, "the culler was moved from");
    return *culler.pipeline_;
}

TerrainCuller::TerrainCuller(const CullerDesc& desc) : pipeline_(std::make_unique<Pipeline>(desc)) {}
TerrainCuller::TerrainCuller(TerrainCuller&&) noexcept = default;
TerrainCuller& TerrainCuller::operator=(TerrainCuller&&) noexcept = default;
TerrainCuller::~TerrainCuller() = default;

RenderPassIndex& TerrainCuller::passes() {
    return Pipeline::of(*this).passes;
}

PassState& TerrainCuller::passState(Pass pass) {
    return Pipeline::of(*this).passes.at(pass);
}

SectionMetaBuffer& TerrainCuller::sections() {
    return Pipeline::of(*this).sections;
}

View TerrainCuller::createView(const ViewSettings& settings) {
    return Pipeline::of(*this).views.create(settings);
}

void TerrainCuller::cullEarly(View& view) {
    Pipeline& pipeline = Pipeline::of(*this);
    pipeline.cullEarly(pipeline.views.stateOf(view));
}

void TerrainCuller::cullLate(View& view, const DepthSource& depth) {
    Pipeline& pipeline = Pipeline::of(*this);
    pipeline.cullLate(pipeline.views.stateOf(view), depth);
}

const DriverInfo& TerrainCuller::driver() const {
    return Pipeline::of(*this).driverInfo();
}

MemoryStats TerrainCuller::memory() const {
    const Pipeline& pipeline = Pipeline::of(*this);
    MemoryStats memory = pipeline.tables.memory();
    memory.stagingBytes = pipeline.ring.bytes() + pipeline.uploader.bytes();
    return memory;
}

std::string drawDataGlsl(int storageBinding) {
    if (storageBinding < 0)
        detail::fail(ErrorCode::InvalidArgument, "storage binding ", storageBinding, " is negative");
    return detail::concat("#define TC_DRAW_BINDING ", storageBinding, "\n", detail::cullShader("cull/draw_data.glsl"));
}

}  // namespace terracull
