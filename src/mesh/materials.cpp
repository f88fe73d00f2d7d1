#include "mesh/materials.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

const Material& fluidNamedBy(const Palette& palette, BlockId id, BlockId named) {
    const Material& fluid = materialOf(palette, named);
    if (fluid.form != Material::Form::Fluid || fluid.layer > Layer::Translucent) {
        fail(ErrorCode::InvalidArgument, "the fluid of block id ", id, " is block id ", named, ", which has form ",
             static_cast<int>(fluid.form), " and layer ", static_cast<int>(fluid.layer),
             "; they must be Form::Fluid and 0 to 2");
    }
    if (!(fluid.fluidHeight >= 0.0F && fluid.fluidHeight <= 1.0F)) {
        fail(ErrorCode::InvalidArgument, "block id ", named, " has fluidHeight ", fluid.fluidHeight,
             "; it must be 0 to 1");
    }
    return fluid;
}

void checkOverlay(const Palette& palette, BlockId id, BlockId overlayId) {
    const Material& overlay = materialOf(palette, overlayId);
    if (palette.materials[id].form != Material::Form::Cube || overlay.form != Material::Form::Cube ||
        overlay.layer > Layer::Translucent || overlay.overlay) {
        fail(ErrorCode::InvalidArgument, "the overlay of block id ", id, " is block id ", overlayId,
             "; both must be cubes in layers 0 to 2, and an overlay may not have one of its own");
    }
}

void noteShaded(const Material& material, BlockId id, MaterialUse& use) {
    if (material.form == Material::Form::Empty) return;
    if (const std::uint32_t data = std::ranges::max(material.data); data > UINT16_MAX) {
        fail(ErrorCode::InvalidArgument, "block id ", id, " has data ", data,
             "; with smoothLight or tints it must fit 16 bits");
    }
    if (material.tint) use.tints.push_back(*material.tint);
}

}  // namespace

BlockId checkedFluidOf(const Palette& palette, BlockId id) {
    const Material& material = materialOf(palette, id);
    if (material.form == Material::Form::Empty || isSolidCube(material)) {
        fail(ErrorCode::InvalidArgument, "block id ", id,
             " has a fluid, but is empty or a solid cube; only shapes and other cubes can stand in one");
    }
    const BlockId filling = fillingOf(material, id).value_or(id);
    const BlockId fluid = fluidNamedBy(palette, id, filling).fluid.value_or(filling);
    if (const BlockId next = fluidNamedBy(palette, filling, fluid).fluid.value_or(fluid); next != fluid) {
        fail(ErrorCode::InvalidArgument, "the fluid of block id ", filling, " is block id ", fluid,
             ", whose own is block id ", next, "; all the ids of a fluid must name the same one");
    }
    return fluid;
}

MaterialUse checkedUse(const Palette& palette, std::span<const BlockId> ids, bool shaded) {
    MaterialUse use;
    const auto note = [&](BlockId id) {
        if (shaded) noteShaded(palette.materials[id], id, use);
    };
    for (const BlockId id : ids) {
        const Material& material = palette.materials[id];
        note(id);
        use.unmerged |= !material.merges && material.form == Material::Form::Cube;
        if (material.overlay) {
            checkOverlay(palette, id, *material.overlay);
            note(*material.overlay);
            use.overlays = true;
        }
        if (const std::optional<BlockId> filling = fillingOf(material, id)) {
            const BlockId fluid = checkedFluidOf(palette, id);
            note(*filling);
            const auto place = std::ranges::lower_bound(use.fluids, fluid);
            if (place == use.fluids.end() || *place != fluid) use.fluids.insert(place, fluid);
        }
    }
    return use;
}

}  // namespace terracull::detail
