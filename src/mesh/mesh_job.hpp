#pragma once

#include "mesh/shade_table.hpp"

namespace terracull::detail {

/// What the mesher reads, and the quads so far.
struct MeshJob {
    const BlockId* blocks;
    const Material* materials;
    const std::uint16_t* light;
    std::array<std::vector<Quad>, kLayerCount> quads = {};
    std::vector<Quad> walls = {};  ///< The solid quads that only `closed` keeps, which are not among those.

    [[nodiscard]] std::uint32_t lightAt(int index) const {
        return light != nullptr ? std::uint32_t{light[index]} << kLightShift : 0;
    }
    void add(const Material& material, Quad quad) { quads[static_cast<std::size_t>(material.layer)].push_back(quad); }
};

}  // namespace terracull::detail
