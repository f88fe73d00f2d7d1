#include "mesh/distant_blocks.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::detail {
namespace {

/// The share of a cell that a block's shapes hide from above. Where they overlap it is counted twice.
float areaFromAbove(const Material& material, std::span<const Shape> shapes) {
    float area = 0.0F;
    const std::size_t end = std::min(std::size_t{material.firstShape} + material.shapeCount, shapes.size());
    for (std::size_t i = material.firstShape; i < end; ++i) {
        const glm::vec3 first = shapes[i].edgeU + shapes[i].edgeV + shapes[i].skew;
        const glm::vec3 second = shapes[i].edgeV - shapes[i].edgeU;
        const float upward = (first.z * second.x - first.x * second.z) / 2.0F;
        area += material.doubleSided ? std::abs(upward) : std::max(upward, 0.0F);
    }
    return area;
}

bool lookAlike(const Material& a, const Material& b) {
    return a.data == b.data && a.layer == b.layer && a.doubleSided == b.doubleSided && a.tint == b.tint &&
           a.tintedFacings == b.tintedFacings;
}

}  // namespace

DistantBlock DistantBlocks::learn(BlockId id) {
    const Material& own = material(id);
    DistantBlock block{.id = id, .known = true};
    if (own.form == Material::Form::Fluid || (own.fluid && own.form != Material::Form::Cube)) {
        block.fluid = checkedFluidOf(palette_, id);
        block.id = fillingOf(own, id).value_or(id);
        const auto steps = static_cast<int>(std::lround(material(block.id).fluidHeight * kFluidSteps));
        block.fluidSteps = std::max(steps, kLeastFluidSteps);
    }
    block.fills = own.form == Material::Form::Cube || block.fluid;
    block.solid = block.fills && material(block.id).layer == Layer::Solid;
    // Translucent shapes with a stand-in are water, which must not rise with the size of its cell.
    const bool water = own.layer == Layer::Translucent && own.solidStandIn;
    block.covers =
        own.form == Material::Form::Shapes && !block.fills && !water && areaFromAbove(own, palette_.shapes) >= 0.5F;
    if (id >= blocks_.size()) blocks_.resize(id + std::size_t{1});
    return blocks_[id] = block;
}

std::optional<BlockId> DistantBlocks::standIn(BlockId id) const {
    const Material& own = material(id);
    if (own.form == Material::Form::Empty || (own.layer == Layer::Solid && own.form != Material::Form::Shapes))
        return std::nullopt;
    const std::optional<BlockId> named = own.solidStandIn;
    if (named && !isSolidCube(material(*named))) {
        fail(ErrorCode::InvalidArgument, "the stand-in of block id ", id, " is block id ", *named,
             ", which is not a solid cube");
    }
    return named;
}

DistantBlocks::Ladder DistantBlocks::ladderOf(BlockId id) {
    const DistantBlock own = (*this)[id];
    std::array<std::optional<BlockId>, kFluidSteps + 1> rungs{};
    rungs[own.fluidSteps] = id;
    const std::size_t count = std::min(palette_.materials.size(), UINT16_MAX + std::size_t{1});
    for (std::size_t i = 0; i < count; ++i) {
        const auto other = static_cast<BlockId>(i);
        const Material& candidate = palette_.materials[i];
        if (candidate.form != Material::Form::Fluid || candidate.fluid.value_or(other) != own.fluid) continue;
        std::optional<BlockId>& rung = rungs[(*this)[other].fluidSteps];
        if (!rung && lookAlike(candidate, material(id))) rung = other;
    }
    Ladder ladder{};
    BlockId below = id;
    for (int steps = own.fluidSteps; steps >= 0; --steps) below = rungs[steps].value_or(below);
    for (int steps = 0; steps <= kFluidSteps; ++steps) ladder[steps] = below = rungs[steps].value_or(below);
    return ladder;
}

BlockId DistantBlocks::fluidAtHeight(BlockId id, int steps) {
    for (const auto& [owner, ladder] : ladders_) {
        if (owner == id) return ladder[steps];
    }
    return ladders_.emplace_back(id, ladderOf(id)).second[steps];
}

}  // namespace terracull::detail
