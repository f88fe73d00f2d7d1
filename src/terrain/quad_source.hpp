// Terrain as the culler sees it: a store whose faces are quads, refined by the shared stages and drawn by the host's
// vertex shader.
#pragma once

#include "refine/face_stages.hpp"
#include "refine/join_stages.hpp"
#include "terrain/quad_drawer.hpp"

namespace terracull::detail {

class QuadSource final : public Store {
public:
    /// Throws ShaderFailed.
    QuadSource(const Device& gl, StagingRing& ring, const FacePages& pages, const Looks& looks,
               const QuadDrawer& drawer);

    [[nodiscard]] bool refines(const ViewSettings& settings) const override { return faceBudgetOf(settings) != 0; }
    [[nodiscard]] std::optional<int> depthBits() const override { return looks_.depthBits(); }
    [[nodiscard]] std::unique_ptr<StoreView> makeView() const override;

private:
    const Device& gl_;
    StagingRing& ring_;
    const Looks& looks_;
    const QuadDrawer& drawer_;
    FaceStoreDesc desc_;
    FaceStages stillStages_;
    FaceStages movingStages_;  // For a view in which a refined pass has padding.
    JoinStages joins_;
};

}  // namespace terracull::detail
