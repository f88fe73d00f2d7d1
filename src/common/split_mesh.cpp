#include <terracull/split_mesh.hpp>

#include "common/fail.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <tuple>

namespace terracull {
namespace {

using detail::fail;
using Indices16 = std::span<const std::uint16_t>;
using Indices32 = std::span<const std::uint32_t>;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct Primitive {
    glm::ivec3 origin{0};
    Facing facing = Facing::Unassigned;
    std::uint32_t first = 0;
    Bounds box{glm::vec3(kInfinity), glm::vec3(-kInfinity)};  ///< In the mesh's coordinates.
};

std::size_t elementCount(const SplitMeshDesc& desc) {
    if (const auto* indices = std::get_if<Indices16>(&desc.indices)) return indices->size();
    if (const auto* indices = std::get_if<Indices32>(&desc.indices)) return indices->size();
    return desc.vertexCount;
}

std::uint32_t vertexAt(const SplitMeshDesc& desc, std::uint32_t element) {
    if (const auto* indices = std::get_if<Indices16>(&desc.indices)) return (*indices)[element];
    if (const auto* indices = std::get_if<Indices32>(&desc.indices)) return (*indices)[element];
    return element;
}

void requireUsable(const SplitMeshDesc& desc) {
    if (!desc.readPosition) fail(ErrorCode::InvalidArgument, "readPosition is not set");
    const int size = desc.elementsPerPrimitive;
    if (size != 3 && size != 4 && size != 6) {
        fail(ErrorCode::InvalidArgument, "elementsPerPrimitive is ", size, "; it must be 3, 4 or 6");
    }
    if (std::min({desc.sectionSize.x, desc.sectionSize.y, desc.sectionSize.z}) < 1) {
        fail(ErrorCode::InvalidArgument, "sectionSize is (", desc.sectionSize.x, ", ", desc.sectionSize.y, ", ",
             desc.sectionSize.z, "); each side must be at least 1");
    }
    const std::size_t count = elementCount(desc);
    constexpr std::uint32_t kMaxCount = std::numeric_limits<std::uint32_t>::max();
    if (count > kMaxCount) fail(ErrorCode::LimitExceeded, "the mesh has ", count, " indices; the limit is ", kMaxCount);
    if (count % size != 0) {
        fail(ErrorCode::InvalidArgument, "the mesh has ", count, " elements, which is not a multiple of ", size);
    }
}

glm::vec3 positionAt(const SplitMeshDesc& desc, std::uint32_t element) {
    const std::uint32_t vertex = vertexAt(desc, element);
    if (vertex >= desc.vertexCount) {
        fail(ErrorCode::RangePastBuffer, "index ", element, " is ", vertex, "; the mesh has ", desc.vertexCount,
             " vertices");
    }
    const glm::vec3 position = desc.readPosition(vertex);
    if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
        fail(ErrorCode::InvalidBounds, "vertex ", vertex, " is at (", position.x, ", ", position.y, ", ", position.z,
             "); positions must be finite");
    }
    return position;
}

/// Empty for a triangle that lies on an axis plane and has no area: it draws nothing from any side.
std::optional<Facing> facingOf(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, bool clockwise) {
    const glm::dvec3 ab = b - a;
    const glm::dvec3 ac = c - a;
    for (int axis = 0; axis < 3; ++axis) {
        if (ab[axis] != 0.0 || ac[axis] != 0.0) continue;
        const double forward = ab[(axis + 1) % 3] * ac[(axis + 2) % 3];
        const double backward = ab[(axis + 2) % 3] * ac[(axis + 1) % 3];
        if (forward == backward) return std::nullopt;
        return static_cast<Facing>((forward > backward) != clockwise ? axis : axis + 3);
    }
    return Facing::Unassigned;
}

Facing facingOf(std::span<const glm::vec3> corners, bool clockwise) {
    const std::optional<Facing> first = facingOf(corners[0], corners[1], corners[2], clockwise);
    std::optional<Facing> second;
    if (corners.size() == 4) second = facingOf(corners[0], corners[2], corners[3], clockwise);
    if (corners.size() == 6) second = facingOf(corners[3], corners[4], corners[5], clockwise);
    if (first && second && first != second) return Facing::Unassigned;
    return first.value_or(second.value_or(Facing::Unassigned));
}

int originAlong(int axis, const Primitive& primitive, int sectionSize) {
    const double centre = (double{primitive.box.min[axis]} + primitive.box.max[axis]) / 2;
    const bool pointsUpAxis = static_cast<int>(primitive.facing) == axis;
    const double origin =
        (pointsUpAxis ? std::ceil(centre / sectionSize) - 1 : std::floor(centre / sectionSize)) * sectionSize;
    using Limits = std::numeric_limits<std::int32_t>;
    if (origin < Limits::min() || origin > Limits::max()) {
        fail(ErrorCode::CoordinateOutOfRange, "the primitive at element ", primitive.first, " lies at ", centre,
             " on axis ", axis, "; a section's origin must be ", Limits::min(), " to ", Limits::max());
    }
    return static_cast<int>(origin);
}

Bounds unite(const Bounds& a, const Bounds& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

Primitive readPrimitive(const SplitMeshDesc& desc, std::uint32_t first) {
    Primitive primitive{.first = first};
    std::array<glm::vec3, 6> storage{};
    const std::span<glm::vec3> corners(storage.data(), static_cast<std::size_t>(desc.elementsPerPrimitive));
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        corners[i] = positionAt(desc, first + i);
        primitive.box = unite(primitive.box, {corners[i], corners[i]});
    }
    primitive.facing = facingOf(corners, desc.clockwise);
    for (int axis = 0; axis < 3; ++axis) primitive.origin[axis] = originAlong(axis, primitive, desc.sectionSize[axis]);
    return primitive;
}

/// Rounds outward, since a difference may not be a float.
Bounds relativeTo(glm::ivec3 origin, const Bounds& box) {
    const glm::dvec3 min = glm::dvec3(box.min) - glm::dvec3(origin);
    const glm::dvec3 max = glm::dvec3(box.max) - glm::dvec3(origin);
    Bounds bounds{glm::vec3(min), glm::vec3(max)};
    for (int axis = 0; axis < 3; ++axis) {
        if (bounds.min[axis] > min[axis]) bounds.min[axis] = std::nextafter(bounds.min[axis], -kInfinity);
        if (bounds.max[axis] < max[axis]) bounds.max[axis] = std::nextafter(bounds.max[axis], kInfinity);
    }
    return bounds;
}

}  // namespace

SplitMesh splitMesh(const SplitMeshDesc& desc) {
    requireUsable(desc);
    const auto count = static_cast<std::uint32_t>(elementCount(desc));
    const auto size = static_cast<std::uint32_t>(desc.elementsPerPrimitive);

    std::vector<Primitive> primitives;
    primitives.reserve(count / size);
    for (std::uint32_t first = 0; first < count; first += size) primitives.push_back(readPrimitive(desc, first));
    std::sort(primitives.begin(), primitives.end(), [](const Primitive& a, const Primitive& b) {
        return std::tie(a.origin.x, a.origin.y, a.origin.z, a.facing, a.first) <
               std::tie(b.origin.x, b.origin.y, b.origin.z, b.facing, b.first);
    });

    SplitMesh result;
    result.indices.reserve(count);
    for (auto next = primitives.begin(); next != primitives.end();) {
        SplitMesh::Section section{.origin = next->origin};
        Bounds box = next->box;
        section.posts.fill(static_cast<std::uint32_t>(result.indices.size()));
        for (; next != primitives.end() && next->origin == section.origin; ++next) {
            box = unite(box, next->box);
            for (std::uint32_t i = 0; i < size; ++i) result.indices.push_back(vertexAt(desc, next->first + i));
            std::fill(section.posts.begin() + static_cast<int>(next->facing) + 1, section.posts.end(),
                      static_cast<std::uint32_t>(result.indices.size()));
        }
        section.bounds = relativeTo(section.origin, box);
        result.sections.push_back(section);
    }
    return result;
}

}  // namespace terracull
