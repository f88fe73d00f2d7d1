#pragma once

#include <terracull/mesh.hpp>

#include "common/fail.hpp"

namespace terracull::detail {

constexpr bool isSolidCube(const Material& material) {
    return material.form == Material::Form::Cube && material.layer == Layer::Solid;
}

inline const Material& materialOf(const Palette& palette, BlockId id) {
    if (id >= palette.materials.size()) {
        fail(ErrorCode::InvalidArgument, "block id ", id, " is not in the palette, which has ",
             palette.materials.size(), " materials");
    }
    return palette.materials[id];
}

/// The block of Form::Fluid that fills the cell of block `id`, if any. It gives the fluid there its look and height.
constexpr std::optional<BlockId> fillingOf(const Material& material, BlockId id) {
    return material.form == Material::Form::Fluid ? id : material.fluid;
}

/// Throws InvalidArgument unless block `id` is a fluid, or may stand in the one that it names, and that is sound.
/// Returns the id that stands for all of the fluid's.
BlockId checkedFluidOf(const Palette& palette, BlockId id);

/// What a section's blocks ask of the mesher, beyond plain cubes and shapes.
struct MaterialUse {
    bool overlays = false;
    bool unmerged = false;
    std::vector<BlockId> fluids;      ///< The id that stands for each, in rising order.
    std::vector<std::uint8_t> tints;  ///< If the mesh is shaded. Some may be repeated.
};

/// Throws InvalidArgument for a bad fluid or overlay, and if `shaded`, for data that does not fit 16 bits.
MaterialUse checkedUse(const Palette& palette, std::span<const BlockId> ids, bool shaded);

}  // namespace terracull::detail
