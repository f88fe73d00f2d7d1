// MeshStore as the culler sees it: a store whose faces are refined by the shared stages, and then listed as indices for
// the host's own program to draw.
#pragma once

#include "mesh_store/mesh_programs.hpp"

namespace terracull::detail {

class MeshSource final : public Store {
public:
    MeshSource(const Device& gl, StagingRing& ring, const RenderPassIndex& passes, const MeshPrograms& programs)
        : gl_(gl), ring_(ring), passes_(passes), programs_(programs) {}

    /// Even without the cluster and face stages, its last stage is what writes the commands.
    [[nodiscard]] bool refines(const ViewSettings& /*settings*/) const override { return true; }
    [[nodiscard]] bool cullsFaces(const ViewSettings& settings) const override { return faceBudgetOf(settings) != 0; }
    [[nodiscard]] std::unique_ptr<StoreView> makeView() const override;

private:
    const Device& gl_;
    StagingRing& ring_;
    const RenderPassIndex& passes_;
    const MeshPrograms& programs_;
};

}  // namespace terracull::detail
