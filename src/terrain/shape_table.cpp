#include "terrain/shape_table.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"
#include "mesh/quad_bits.hpp"
#include "terrain/layouts.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <bit>
#include <cmath>

namespace terracull::detail {
namespace {

constexpr auto kShapeSteps = static_cast<float>(layout::tcShapeSteps);

/// In steps.
using ShapeCorners = std::array<glm::vec3, 4>;

ShapeCorners checkedCorners(const Shape& shape, std::size_t index) {
    // Corners are rounded rather than edges, so that shapes which meet still do. A parallelogram stays one.
    const auto steps = [](const glm::vec3& point) { return glm::round(point * kShapeSteps); };
    ShapeCorners corners{steps(shape.corner), steps(shape.corner + shape.edgeU),
                         steps(shape.corner + shape.edgeU + shape.edgeV + shape.skew),
                         steps(shape.corner + shape.edgeV)};
    if (steps(shape.skew) == glm::vec3(0.0F)) corners[2] = corners[1] + corners[3] - corners[0];
    for (const glm::vec3& point : corners) {
        for (int axis = 0; axis < 3; ++axis) {
            if (!(point[axis] >= -kShapeSteps && point[axis] <= 2 * kShapeSteps)) {
                fail(ErrorCode::InvalidArgument, "shape ", index, " reaches ", "xyz"[axis], " = ",
                     point[axis] / kShapeSteps, "; it must stay within a cell of its own, from -1 to 2");
            }
        }
    }
    if (glm::cross(corners[2] - corners[0], corners[3] - corners[1]) == glm::vec3(0.0F)) {
        fail(ErrorCode::InvalidArgument, "shape ", index, " has no area");
    }
    for (const glm::vec2& uv : shape.uv) {
        if (!std::isfinite(uv.x) || !std::isfinite(uv.y)) {
            fail(ErrorCode::InvalidArgument, "shape ", index, " has a uv of (", uv.x, ", ", uv.y, ")");
        }
    }
    return corners;
}

Bounds boxAround(const ShapeCorners& corners) {
    Bounds box{.max = glm::vec3(1.0F)};
    for (const glm::vec3& corner : corners) {
        box = {glm::min(box.min, corner / kShapeSteps), glm::max(box.max, corner / kShapeSteps)};
    }
    return box;
}

bool isFree(const Shape& shape, const ShapeCorners& corners) {
    return corners[0] + corners[2] != corners[1] + corners[3] || leavesItsCell(boxAround(corners)) ||
           shape.uv != Shape{}.uv;
}

void appendShape(std::vector<glm::uvec4>& packed, const Shape& shape, const ShapeCorners& corners) {
    const auto word = [&](int corner) {
        const glm::uvec3 fields(corners[corner] + kShapeSteps);
        return fields.x | fields.y << 10 | fields.z << 20;
    };
    packed.emplace_back(word(0), word(1), word(3), word(2));
    for (const int first : {0, 2})
        packed.push_back(glm::floatBitsToUint(glm::vec4(shape.uv[first], shape.uv[first + 1])));
    static_assert(layout::tcElementsPerShape == 3);
}

}  // namespace

bool ShapeTable::anyIsFree(std::span<const Shape> shapes) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (isFree(shapes[i], checkedCorners(shapes[i], i))) return true;
    }
    return false;
}

std::uint32_t ShapeTable::add(std::span<const Shape> shapes, const Upload& upload) {
    const std::uint32_t first = size_;
    if (first + shapes.size() > kShapeLimit) {
        fail(ErrorCode::LimitExceeded, "the table would hold ", first + shapes.size(), " shapes; the limit is ",
             kShapeLimit);
    }
    Undo forget([&] { reaches_.erase(reaches_.begin() + first, reaches_.end()); });
    std::vector<glm::uvec4> packed;
    for (const Shape& shape : shapes) {
        const ShapeCorners corners = checkedCorners(shape, reaches_.size());
        if (!freeCorners_ && isFree(shape, corners)) {
            fail(ErrorCode::InvalidArgument, "shape ", reaches_.size(),
                 " has a skew or its own uv, or leaves its cell; that needs TerrainDesc::freeCorners");
        }
        reaches_.push_back(boxAround(corners));
        appendShape(packed, shape, corners);
    }
    upload(packed);
    forget.dismiss();
    anyLeaves_ = anyLeaves_ || std::any_of(reaches_.begin() + first, reaches_.end(), leavesItsCell);
    size_ = static_cast<std::uint32_t>(reaches_.size());
    return first;
}

}  // namespace terracull::detail
