#include "cull/pass_uniforms.hpp"

#include "packing/view_block.hpp"

#include <cstring>

namespace terracull::detail {
namespace {

FrustumControl controlOf(const PassPlan& plan, const ViewSettings& settings) {
    const PassState& pass = *plan.pass;
    const PassDesc& desc = pass.desc();
    const bool shared = desc.indexing == Indexing::Shared;
    const auto flag = [](bool on, std::uint32_t bit) { return static_cast<std::int32_t>(on ? bit : 0U); };
    return {.entryCount = static_cast<std::int32_t>(plan.entryCount),
            .firstIndexMask = desc.indexing == Indexing::Own ? -1 : 0,
            .bypassFrustum = settings.bypassFrustum ? 1 : 0,
            .flags = flag(!pass.isRetained(), layout::kFromList) |
                     flag(desc.doubleSided || settings.keepBackFaces, layout::kDoubleSided) |
                     flag(desc.gridAligned, layout::kGridAligned) |
                     flag(keepsEdgeOn(pass, settings), layout::kKeepEdgeOn) |
                     flag(isDisplaced(pass, settings), layout::kDisplaced) |
                     flag(desc.keepEdgeOn || (pass.traits().keepsDisplacedBacks && isDisplaced(pass, settings)),
                          layout::kFacesTurn) |
                     flag(pass.traits().sortsBorders, layout::kSortsBorders) |
                     flag(desc.indexing == Indexing::None, layout::kUnindexed) |
                     flag(pass.traits().onlyTooCoarse, layout::kOnlyTooCoarse),
            .firstEntry = static_cast<std::int32_t>(plan.firstEntry),
            .verticesPerPrimitive = shared ? desc.verticesPerPrimitive : 3,
            .indicesPerPrimitive = shared ? desc.indicesPerPrimitive : 3};
}

layout::PassBlock blockOf(const PassPlan& plan, const ViewCamera& camera) {
    const PassState& pass = *plan.pass;
    return {.sectionSize = pass.desc().sectionSize,
            .index = indexOf(pass.index()),
            .eyeCell =
                eyeCell(camera.block(), pass.desc().sectionSize, pass.traits().gridOffset, pass.traits().sortsBorders),
            .firstBatch = plan.firstBatch,
            .padding = paddingOf(pass, camera),
            .paddingPerCell = pass.traits().paddingPerCell,
            .writes = static_cast<std::uint32_t>(plan.writes),
            .commandsPerSection = pass.load().mostCommandsPerSection(),
            .gridOffset = pass.traits().gridOffset,
            .originDistance = originDistanceOf(pass, camera)};
}

}  // namespace

float originDistanceOf(const PassState& pass, const ViewCamera& camera) {
    return pass.traits().placedFromEye ? 0.0F : originDistance(camera.block()) + pass.traits().vertexReach;
}

float paddingOf(const PassState& pass, const ViewCamera& camera) {
    return pass.desc().padding + camera.settings().padding + layout::kRounding * originDistanceOf(pass, camera);
}

PassUniforms::PassUniforms(const Device& gl)
    : passBlockOffset_(roundUp(sizeof(layout::Frustum), gl.driver.uniformAlignment)),
      placeBytes_(passBlockOffset_ + roundUp(sizeof(layout::PassBlock), gl.driver.uniformAlignment)),
      buffer_(gl, "terracull pass blocks", (kMaxPasses + 1) * placeBytes_),
      packed_(buffer_.bytes()) {}

void PassUniforms::upload(StagingRing& ring, const FramePlan& plan, const ViewCamera& camera) {
    const FrustumExtractor& frustum = camera.frustum("cullEarly()");
    const ViewSettings& settings = camera.settings();
    std::ranges::copy(frustum.block({.bypassFrustum = settings.bypassFrustum ? 1 : 0}), packed_.begin());
    std::size_t last = 0;
    for (const PassPlan* pass : plan.passes()) {
        last = (indexOf(pass->pass->index()) + 1) * placeBytes_;
        const layout::PassBlock block = blockOf(*pass, camera);
        std::ranges::copy(frustum.block(controlOf(*pass, settings)), &packed_[last]);
        std::memcpy(&packed_[last + passBlockOffset_], &block, sizeof block);
    }
    ring.upload(buffer_.name(), 0, std::span(packed_).first(last + placeBytes_));
}

void PassUniforms::bindAt(const Compute& compute, std::size_t place) const {
    compute.bindUniforms(layout::kFrustumBinding, {buffer_, place * placeBytes_, sizeof(layout::Frustum)});
    compute.bindUniforms(layout::kPassBinding,
                         {buffer_, place * placeBytes_ + passBlockOffset_, sizeof(layout::PassBlock)});
}

}  // namespace terracull::detail
