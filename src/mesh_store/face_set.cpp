#include "mesh_store/face_set.hpp"

#include "common/fail.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace terracull::detail {
namespace {

// So that the number of any vertex or index fits a command.
constexpr std::size_t kMostElements = INT32_MAX;

/// Twice the area of a triangle that is flat across `axis`: positive if it faces up that axis.
double areaAcross(int axis, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

}  // namespace

FaceSet::FaceSet(const VertexFormat& format, const PassMesh& mesh, const glm::ivec3& chunkOrigin) : format_(format) {
    const std::size_t vertices = mesh.vertices.size() / format.strideBytes;
    if (mesh.vertices.size() % format.strideBytes != 0) {
        fail(ErrorCode::InvalidArgument, "a mesh has ", mesh.vertices.size(),
             " bytes of vertices, which is no multiple of ", format.strideBytes);
    }
    readIndices(mesh);
    const std::size_t elements = format.indexBits != 0 ? indices_.size() : vertices;
    const char* noun = format.indexBits != 0 ? " indices" : " vertices";
    if (std::max(elements, vertices) > kMostElements) {
        fail(ErrorCode::LimitExceeded, "a mesh has ", std::max(elements, vertices),
             " vertices or indices; the limit is ", kMostElements);
    }
    if (elements % format.verticesPerFace != 0) {
        fail(ErrorCode::InvalidArgument, "a mesh has ", elements, noun, ", which ends inside a face of ",
             format.verticesPerFace);
    }
    const auto past = std::ranges::find_if(indices_, [&](std::uint32_t index) { return index >= vertices; });
    if (past != indices_.end()) {
        fail(ErrorCode::RangePastBuffer, "index ", past - indices_.begin(), " is ", *past, "; the mesh has ", vertices,
             " vertices");
    }

    positions = format.readPositions(mesh.vertices, chunkOrigin);
    const auto count = static_cast<std::uint32_t>(elements / format.verticesPerFace);
    faces.reserve(count);
    for (std::uint32_t face = 0; face < count; ++face) faces.push_back(readFace(face));
}

void FaceSet::readIndices(const PassMesh& mesh) {
    int bits = 0;
    if (const auto* narrow = std::get_if<std::span<const std::uint16_t>>(&mesh.indices)) {
        bits = 16;
        indices_.assign(narrow->begin(), narrow->end());
    } else if (const auto* wide = std::get_if<std::span<const std::uint32_t>>(&mesh.indices)) {
        bits = 32;
        indices_.assign(wide->begin(), wide->end());
    }
    const bool lacksThem = indices_.empty() && format_.indexBits != 0 && !mesh.vertices.empty();
    if (lacksThem || (bits > format_.indexBits && !indices_.empty())) {
        fail(ErrorCode::InvalidArgument, "a mesh has ", indices_.empty() ? "no" : concat(bits, "-bit"),
             " indices; MeshFormat::indexBits is ", format_.indexBits);
    }
}

Face FaceSet::readFace(std::uint32_t index) const {
    std::array<std::uint32_t, 6> vertices{};
    Face face{};
    face.low = face.high = positions[vertexOf(index, 0)];
    for (std::size_t i = 0; i < format_.indicesPerFace(); ++i) {
        vertices[i] = vertexOf(index, i);
        face.low = glm::min(face.low, positions[vertices[i]]);
        face.high = glm::max(face.high, positions[vertices[i]]);
    }
    findCorners(vertices, face);
    if (format_.clockwise) std::swap(face.corners[0], face.corners[2]);
    if (face.outline == Outline::Triangle) face.corners[3] = face.corners[2];
    classify(face);
    return face;
}

void FaceSet::findCorners(const std::array<std::uint32_t, 6>& vertices, Face& face) const {
    const auto same = [&](std::size_t a, std::size_t b) {
        return vertices[a] == vertices[b] || positions[vertices[a]] == positions[vertices[b]];
    };
    // Hosts make a triangle of a quad by giving a corner twice.
    const auto isVoid = [&](std::size_t at) { return same(at, at + 1) || same(at + 1, at + 2) || same(at + 2, at); };
    const bool firstAlone = format_.indicesPerFace() == 3 || isVoid(3);
    if (firstAlone || isVoid(0)) {
        std::copy_n(vertices.begin() + (firstAlone ? 0 : 3), 3, face.corners.begin());
        face.outline = Outline::Triangle;
        return;
    }
    // The common edge runs one way in one triangle, and back in the other.
    for (const std::size_t i : {2, 1, 0}) {
        for (const std::size_t j : {0, 2, 1}) {
            if (!same((i + 1) % 3, 3 + j) || !same(i, 3 + (j + 1) % 3)) continue;
            face.corners = {vertices[(i + 1) % 3], vertices[(i + 2) % 3], vertices[i], vertices[3 + (j + 2) % 3]};
            face.outline = Outline::Quad;
            return;
        }
    }
    std::copy_n(vertices.begin(), 4, face.corners.begin());
    face.outline = Outline::Apart;
}

void FaceSet::classify(Face& face) const {
    face.facing = Facing::Unassigned;
    const int axis = face.low.x == face.high.x ? 0 : face.low.y == face.high.y ? 1 : 2;
    if (face.low[axis] != face.high[axis] || face.outline == Outline::Apart) return;
    const auto corner = [&](std::size_t i) -> const glm::dvec3& { return positions[face.corners[i]]; };
    const double first = areaAcross(axis, corner(0), corner(1), corner(2));
    const double second = face.outline == Outline::Quad ? areaAcross(axis, corner(0), corner(2), corner(3)) : first;
    if (first * second <= 0.0) return;
    face.facing = static_cast<Facing>(first > 0.0 ? axis : axis + 3);

    const auto isOnBox = [&](std::uint32_t vertex) {
        return glm::min(positions[vertex] - face.low, face.high - positions[vertex]) == glm::dvec3(0.0);
    };
    face.onGrid = std::ranges::all_of(face.corners, isOnBox) && glm::dvec3(glm::ivec3(face.low)) == face.low &&
                  glm::dvec3(glm::ivec3(face.high)) == face.high;
}

}  // namespace terracull::detail
