// The frustum block and the pass block of each pass of one view.
#pragma once

#include "cull/frame_plan.hpp"
#include "cull/view_camera.hpp"
#include "gl/compute.hpp"

namespace terracull::detail {

[[nodiscard]] inline bool isDisplaced(const PassState& pass, const ViewSettings& settings) {
    return pass.desc().padding + settings.padding > 0.0F;
}
[[nodiscard]] inline bool keepsEdgeOn(const PassState& pass, const ViewSettings& settings) {
    return pass.desc().keepEdgeOn || (pass.traits().keepsDisplacedEdgeOn && isDisplaced(pass, settings));
}
/// How large a pass's vertices are as floats, beyond their distance from the eye.
[[nodiscard]] float originDistanceOf(const PassState& pass, const ViewCamera& camera);
/// How far a pass's vertices may lie outside their sections' bounds in this view, apart from its padding per cell.
[[nodiscard]] float paddingOf(const PassState& pass, const ViewCamera& camera);

class PassUniforms {
public:
    /// Throws OutOfMemory.
    explicit PassUniforms(const Device& gl);

    /// The camera must have been uploaded.
    void upload(StagingRing& ring, const FramePlan& plan, const ViewCamera& camera);
    void bind(const Compute& compute, Pass pass) const { bindAt(compute, indexOf(pass) + 1); }
    /// For the stages that work on no one pass.
    void bindCommon(const Compute& compute) const { bindAt(compute, 0); }

    [[nodiscard]] std::size_t bytes() const { return buffer_.bytes(); }

private:
    void bindAt(const Compute& compute, std::size_t place) const;

    std::size_t passBlockOffset_;  // Within a place.
    std::size_t placeBytes_;
    Buffer buffer_;
    std::vector<std::byte> packed_;
};

}  // namespace terracull::detail
