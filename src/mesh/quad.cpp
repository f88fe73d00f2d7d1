#include <terracull/mesh.hpp>

#include "common/fail.hpp"
#include "mesh/lowered_faces.hpp"

namespace terracull {
namespace {

void requireFits(const char* field, int value, int lowest, int highest) {
    if (value < lowest || value > highest) {
        detail::fail(ErrorCode::FieldOverflow, "a quad's ", field, " is ", value, "; it must be ", lowest, " to ",
                     highest);
    }
}

constexpr std::uint32_t occlusionShift(std::uint32_t corner) {
    return layout::tcQuadOcclusionShift + corner * detail::kOcclusionBits;
}

void requireLowerable(const QuadDesc& desc) {
    const auto facing = static_cast<std::uint32_t>(desc.facing);
    const auto [lowEnd, highEnd] = detail::upperCorners(facing);
    for (int corner = 0; corner < 4; ++corner) {
        const bool upper = facing % 3 == 1 ? facing == detail::kUp : corner == lowEnd || corner == highEnd;
        requireFits(upper ? "lowering" : "lowering at a bottom corner", desc.lowering[corner], 0,
                    upper ? kMaxLowering : 0);
        requireFits("ambientOcclusion, as it is lowered,", desc.ambientOcclusion[corner], 0, 0);
    }
    if (facing == detail::kUp && detail::isLevel(desc.lowering)) return;
    requireFits("width, as it is lowered and not a level top,", desc.width, 1, 1);
    requireFits("height, as it is lowered and not a level top,", desc.height, 1, 1);
}

}  // namespace

Quad packQuad(const QuadDesc& desc) {
    requireFits("cell x", desc.cell.x, 0, kSectionSize - 1);
    requireFits("cell y", desc.cell.y, 0, kSectionSize - 1);
    requireFits("cell z", desc.cell.z, 0, kSectionSize - 1);
    const int facing = static_cast<int>(desc.facing);
    requireFits("facing", facing, 0, kFacingCount - 1);

    std::uint32_t geometry =
        detail::packCell(desc.cell.x, desc.cell.y, desc.cell.z) | detail::packSides(facing, desc.doubleSided);
    if (desc.facing == Facing::Unassigned) {
        return {geometry | std::uint32_t{desc.shape} << layout::tcQuadShapeShift, desc.data};
    }

    requireFits("width", desc.width, 1, kSectionSize - desc.cell[(facing + 1) % 3]);
    requireFits("height", desc.height, 1, kSectionSize - desc.cell[(facing + 2) % 3]);
    geometry |= detail::packSize(desc.width, desc.height);
    if (desc.lowering != detail::Lowerings{}) {
        requireLowerable(desc);
        return {detail::loweredFace(geometry, desc.lowering), desc.data};
    }
    for (std::uint32_t corner = 0; corner < desc.ambientOcclusion.size(); ++corner) {
        requireFits("ambientOcclusion", desc.ambientOcclusion[corner], 0, detail::kMaxOcclusion);
        geometry |= std::uint32_t{desc.ambientOcclusion[corner]} << occlusionShift(corner);
    }
    return {geometry, desc.data};
}

QuadDesc unpackQuad(Quad quad) noexcept {
    const bool lowered = detail::isLoweredFace(quad.geometry);
    const std::uint32_t geometry = lowered ? detail::raisedFace(quad.geometry) : quad.geometry;
    QuadDesc desc{.facing = static_cast<Facing>(detail::facingOf(geometry)),
                  .doubleSided = detail::isDoubleSided(geometry),
                  .data = quad.data};
    for (int axis = 0; axis < 3; ++axis) desc.cell[axis] = detail::coordinateOf(geometry, axis);
    if (desc.facing == Facing::Unassigned) {
        desc.shape = static_cast<std::uint16_t>(detail::shapeOf(geometry));
        return desc;
    }
    if (lowered) desc.lowering = detail::loweringsOf(quad.geometry);
    desc.width = static_cast<int>(geometry >> layout::tcQuadWidthShift & detail::kCoordinateMask) + 1;
    desc.height = static_cast<int>(geometry >> layout::tcQuadHeightShift & detail::kCoordinateMask) + 1;
    for (std::uint32_t corner = 0; corner < desc.ambientOcclusion.size(); ++corner) {
        desc.ambientOcclusion[corner] =
            static_cast<std::uint8_t>(geometry >> occlusionShift(corner) & detail::kMaxOcclusion);
    }
    return desc;
}

}  // namespace terracull
