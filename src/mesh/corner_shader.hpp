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

    /// These need `cells`.
    [[nodiscard]] QuadCorners ofFace(int index, int facing) const;
    [[nodiscard]] CellCorners ofCell(int index) const;
};

/// A quad's shades, once they are in its layer's table.
struct ShadeEntry {
    std::uint16_t index;
    bool variesAlongU;
    bool variesAlongV;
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

    ShadeEntry enter(const Material& material, const QuadCorners& light, const QuadCorners& tint);
    /// The same with one tint. Light has few levels, so the same corners come up again and again.
    ShadeEntry enter(const Material& material, const QuadCorners& light, std::uint32_t tint) {
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(light);
        const std::uint32_t layer = static_cast<std::uint32_t>(material.layer) + 1;
        Recent& recent =
            recent_[(low * 0x9E3779B97F4A7C15 + (high + layer) * 0xC2B2AE3D27D4EB4F) >> (64 - kRecentBits)];
        if (((recent.low ^ low) | (recent.high ^ high) | (recent.tint ^ tint) | (recent.layer ^ layer)) != 0) {
            recent = {low, high, tint, layer, enterUnseen(material, light, tint)};
        }
        return recent.entry;
    }
    /// For a face on the grid, of the cell at `index`.
    ShadeEntry enterFace(const Material& material, const QuadCorners& light, int index, int facing) {
        const Tint tint = tintOf(material, facing);
        std::uint32_t colour = tint.colour;
        if (tint.cells != nullptr) {
            const QuadCorners corners = tint.ofFace(index, facing);
            colour = corners[0];
            if (((corners[1] ^ colour) | (corners[2] ^ colour) | (corners[3] ^ colour)) != 0) {
                return enter(material, light, corners);
            }
        }
        return enter(material, light, colour);
    }

    ShadeTables tables;

private:
    ShadeEntry enterUnseen(const Material& material, const QuadCorners& light, std::uint32_t tint);

    struct Recent {
        std::uint64_t low;
        std::uint64_t high;
        std::uint32_t tint;
        std::uint32_t layer;  ///< Plus one, so that an unused entry matches nothing.
        ShadeEntry entry;
    };
    static constexpr int kRecentBits = 8;

    std::array<Recent, 1U << kRecentBits> recent_{};
    std::optional<SmoothLight> light_;
    std::vector<Tint> tints_;  ///< Only those that the section's blocks use are filled in.
    bool anyTintVaries_ = false;
};

constexpr QuadCorners atEachCorner(std::uint32_t value) {
    return {value, value, value, value};
}

using QuadPoints = std::array<CellPoint, 4>;

TERRACULL_ONE_PIECE inline QuadCorners valuesAt(const CellCorners& corners, const QuadPoints& points) {
    QuadCorners values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = valueAt(corners, points[i]);
    return values;
}

}  // namespace terracull::detail
