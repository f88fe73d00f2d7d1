#include <terracull/culler.hpp>

#include "common/fail.hpp"
#include "cull/core.hpp"
#include "gl/shader.hpp"

namespace terracull {

TerrainCuller::TerrainCuller(const CullerDesc& desc) : core_(std::make_unique<detail::Core>(desc)) {}
TerrainCuller::TerrainCuller(TerrainCuller&&) noexcept = default;
TerrainCuller& TerrainCuller::operator=(TerrainCuller&&) noexcept = default;
TerrainCuller::~TerrainCuller() = default;

detail::Core& TerrainCuller::core() const {
    if (!core_) detail::fail(ErrorCode::StaleHandle, "the culler was moved from");
    return *core_;
}

RenderPassIndex& TerrainCuller::passes() {
    return core().passes;
}

PassState& TerrainCuller::passState(Pass pass) {
    return core().passes.at(pass);
}

SectionMetaBuffer& TerrainCuller::sections() {
    return core().sections;
}

View TerrainCuller::createView(const ViewSettings& settings) {
    return core().createView(settings);
}

void TerrainCuller::cullEarly(View& view) {
    core().cullEarly(core().stateOf(view));
}

void TerrainCuller::cullLate(View& view, const DepthSource& depth) {
    core().cullLate(core().stateOf(view), depth);
}

const DriverInfo& TerrainCuller::driver() const {
    return core().gl.info;
}

MemoryStats TerrainCuller::memory() const {
    return core().memory();
}

std::string drawDataGlsl(int storageBinding) {
    if (storageBinding < 0)
        detail::fail(ErrorCode::InvalidArgument, "storage binding ", storageBinding, " is negative");
    return detail::shaderSource("draw_data.glsl", detail::concat("#define TC_DRAW_BINDING ", storageBinding, "\n"));
}

}  // namespace terracull
