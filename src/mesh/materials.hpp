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

}  // namespace terracull::detail
