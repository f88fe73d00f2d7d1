#include "mesh/shape_shader.hpp"

#include <glm/geometric.hpp>

namespace terracull::detail {
namespace {

/// The cell's own corners are all that the shell can light, so a corner beyond the cell takes the nearest point in it.
CellPoint pointInCell(glm::vec3 position) {
    const auto along = [](float coordinate) {
        const float halfSteps = coordinate > 0.0F ? std::min(coordinate, 1.0F) * (2 * kWholeCell) : 0.0F;
        return (static_cast<int>(halfSteps) + 1) / 2;
    };
    return {along(position.x), along(position.y), along(position.z)};
}

/// The grid's facing that a shape is within 39 degrees of. A slope is thus lit as the level ground that it joins, and
/// the diagonal sheets of a plant from all sides.
int nearestFacing(const Shape& shape) {
    const glm::vec3 normal = glm::cross(shape.edgeU + shape.edgeV + shape.skew, shape.edgeV - shape.edgeU);
    for (int axis = 0; axis < 3; ++axis) {
        if (normal[axis] * normal[axis] > 0.6F * glm::dot(normal, normal)) return normal[axis] > 0.0F ? axis : axis + 3;
    }
    return layout::tcUnassigned;
}

}  // namespace

std::uint32_t ShapeShader::operator()(Owner owner, const Material& material, const Shape& shape) {
    const SmoothLight* light = shader_.light();
    if (light != nullptr && owner.bit >> 6 != word_) {
        word_ = owner.bit >> 6;
        lightVaries_ = light->variesAround(word_);
    }
    const bool lightVaries = light != nullptr && (lightVaries_ >> (owner.bit & 63) & 1) != 0;
    const Tint tint = shader_.tintOf(material, layout::tcUnassigned);
    if (!lightVaries && tint.cells == nullptr) {
        return std::uint32_t{shader_.tableOf(material).indexOfFlat({shader_.lightAt(owner.index), tint.colour})}
               << kLightShift;
    }

    if (owner.index != index_) {
        index_ = owner.index;
        lightByFacing_.fill(std::nullopt);
        tint_.reset();
    }
    const QuadPoints points{pointInCell(shape.corner), pointInCell(shape.corner + shape.edgeU),
                            pointInCell(shape.corner + shape.edgeU + shape.edgeV + shape.skew),
                            pointInCell(shape.corner + shape.edgeV)};
    QuadCorners lights = atEachCorner(shader_.lightAt(index_));
    if (lightVaries) {
        const int facing = nearestFacing(shape);
        std::optional<CellCorners>& corners = lightByFacing_[facing];
        if (!corners) corners = light->ofCell(index_, facing);
        lights = valuesAt(*corners, points);
    }
    if (tint.cells == nullptr) return std::uint32_t{shader_.enter(material, lights, tint.colour).index} << kLightShift;
    if (!tint_) tint_ = tint.ofCell(index_);
    return std::uint32_t{shader_.enter(material, lights, valuesAt(*tint_, points)).index} << kLightShift;
}

}  // namespace terracull::detail
