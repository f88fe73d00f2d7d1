// Puts light and tint together, for one section.
#pragma once

#include "mesh/materials.hpp"
#include "mesh/shade_table.hpp"
#include "mesh/smooth_light.hpp"

namespace terracull::detail {

/// One of MeshOptions::tints. A corner takes the mean of all eight cells around it, solid or not, so that whatever
/// meets there agrees.
struct Tint {
    const std::uint32_t* cells = nullptr;  ///< Null if they all have `colour`, as they do within a biome.
    std::uint32_t colour = Shade{}.tint;

    [[nodiscard]] QuadCorners ofFace(int index, int facing) const;
    [[nodiscard]] CellCorners ofCell(int index) const;
};

class CornerShader {
public:
    CornerShader(const BlockMasks& masks, const MeshOptions& options, const MaterialUse& use);

    /// Null if there are only tints.
    SmoothLight* light() { return light_ ? &*light_ : nullptr; }
    [[nodiscard]] std::uint32_t lightAt(int index) const { return light_ ? light_->at(index) : Shade{}.light; }

    [[nodiscard]] Tint tintOf(const Material& material, int facing) const {
        const std::size_t tint = material.tint.value_or(0);
        const bool tinted = material.tint && tint < tints_.size() && (material.tintedFacings >> facing & 1) != 0;
        return tinted ? tints_[tint] : Tint{};
    }
    [[nodiscard]] bool anyTintVaries() const { return anyTintVaries_; }

    ShadeTable& tableOf(const Material& material) { return tables[static_cast<std::size_t>(material.layer)]; }

    ShadeTables tables;

private:
    std::optional<SmoothLight> light_;
    std::vector<Tint> tints_;  ///< Only those that the section's blocks use are filled in.
    bool anyTintVaries_ = false;
};

inline QuadShades shadesOf(const QuadCorners& light, const QuadCorners& tint) {
    return {{{light[0], tint[0]}, {light[1], tint[1]}, {light[2], tint[2]}, {light[3], tint[3]}}};
}

constexpr QuadCorners atEachCorner(std::uint32_t value) {
    return {value, value, value, value};
}

using QuadPoints = std::array<CellPoint, 4>;

inline QuadCorners valuesAt(const CellCorners& corners, const QuadPoints& points) {
    QuadCorners values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = valueAt(corners, points[i]);
    return values;
}

}  // namespace terracull::detail
