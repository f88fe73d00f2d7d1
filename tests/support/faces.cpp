#include "support/faces.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace terracull::test {
namespace {

Face axisFace(Facing facing, glm::vec3 low, const glm::vec3& size, std::uint32_t data) {
    const int axis = static_cast<int>(facing) % 3;
    glm::vec3 u(0);
    glm::vec3 v(0);
    u[(axis + 1) % 3] = size[(axis + 1) % 3];
    v[(axis + 2) % 3] = size[(axis + 2) % 3];
    if (facing < Facing::NegX) {
        low[axis] += size[axis];
    } else {
        std::swap(u, v);
    }
    return {{low, low + u, low + u + v, low + v}, facing, false, data};
}

Face panel(const glm::vec3& corner, const glm::vec3& u, const glm::vec3& v) {
    return {{corner, corner + u, corner + u + v, corner + v}};
}

std::vector<Face> randomModel(Random& random) {
    const glm::vec3 cell(glm::floor(random.point(glm::dvec3(0), glm::dvec3(16))));
    const auto way = [&](double reach) { return glm::vec3(random.point(glm::dvec3(-reach), glm::dvec3(reach))); };
    const int axis = random.between(0, 2);
    const glm::mat3 axes(1.0F);
    const glm::vec3& along = axes[axis];
    switch (random.between(0, 7)) {
        case 0: {  // A fence's post and rail.
            std::vector<Face> faces = boxFaces(cell + glm::vec3(0.375, 0, 0.375), cell + glm::vec3(0.625, 1.5, 0.625));
            for (const Face& face : boxFaces(cell + 0.4375F, cell + 0.5625F + 2.0F * along)) faces.push_back(face);
            return faces;
        }
        case 1: {  // A roof at 45 degrees.
            const glm::vec3 slope = axes[(axis + 1) % 3] + random.pick({-1.0F, 1.0F}) * axes[(axis + 2) % 3];
            const Face face = panel(cell, along * random.pick({1.0F, 5.0F}), slope * random.pick({1.0F, 3.0F}));
            return {face, backOf(face)};
        }
        case 2: return boxFaces(cell - along * (cell[axis] + 4), cell + 1.0F + along * (21 - cell[axis]));
        case 3: return {panel(cell, way(2), way(2))};
        case 4: return {{{cell, cell + way(3), cell + way(3), cell + way(3)}}};
        case 5: {
            const glm::vec3 tip = cell + way(4);
            return {{{cell, cell + way(0.05), tip, tip}}};
        }
        case 6: return {panel(cell, along, glm::vec3(0)), panel(cell, glm::vec3(0), glm::vec3(0))};
        default: {
            const glm::dvec3 centre = glm::dvec3(cell) + random.point(glm::dvec3(0), glm::dvec3(1));
            const double radius = random.real(0.8, 3);
            const auto boulder = [&](const glm::dvec3& point) { return radius - glm::distance(point - 4.0, centre); };
            std::vector<Face> faces = marchCubes(boulder, glm::ivec3(cell), glm::ivec3(9));
            for (Face& face : faces) {
                for (glm::vec3& corner : face.corners) corner += cell - 4.0F;
            }
            return faces;
        }
    }
}

glm::ivec3 cubeCorner(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

// Lorensen and Cline, "Marching Cubes" (1987), without the table: on each side of the cube, the surface runs from an
// edge that enters the rock to the next that leaves it, and those lines join into loops.
void marchCube(const glm::ivec3& cell, const std::array<double, 8>& values, std::vector<Face>& faces) {
    const auto edge = [](int a, int b) { return std::min(a, b) * 8 + std::max(a, b); };
    std::array<int, 64> nextEdge{};
    for (int side = 0; side < 6; ++side) {
        const int first = side < 3 ? 1 << side : 0;
        const int u = 1 << (side + (side < 3 ? 1 : 2)) % 3;
        const int v = 1 << (side + (side < 3 ? 2 : 1)) % 3;
        const std::array ring{first, first + u, first + u + v, first + v};
        const auto inRock = [&](int i) { return values[ring[i % 4]] > 0; };
        for (int in = 0; in < 4; ++in) {
            if (inRock(in) || !inRock(in + 1)) continue;
            int out = in + 1;
            while (inRock(out + 1)) ++out;
            nextEdge[edge(ring[in], ring[(in + 1) % 4])] = edge(ring[out % 4], ring[(out + 1) % 4]);
        }
    }
    for (int start = 0; start < 64; ++start) {
        std::vector<glm::vec3> loop;
        for (int at = start; nextEdge[at] != 0; at = std::exchange(nextEdge[at], 0)) {
            const double share = values[at / 8] / (values[at / 8] - values[at % 8]);
            loop.emplace_back(glm::dvec3(cell + cubeCorner(at / 8)) + share * glm::dvec3(cubeCorner(at % 8 - at / 8)));
        }
        for (std::size_t i = 2; i < loop.size(); ++i) faces.push_back({{loop[0], loop[i - 1], loop[i], loop[i]}});
    }
}

}  // namespace

Face faceOf(Quad packed, const glm::ivec3& offset, std::span<const Shape> shapes) {
    const QuadDesc quad = unpackQuad(packed);
    const glm::vec3 cell(quad.cell + offset);
    Face face{};
    if (quad.facing == Facing::Unassigned) {
        const Shape& shape = shapes[quad.shape];
        face = panel(cell + shape.corner, shape.edgeU, shape.edgeV);
        face.data = quad.data;
    } else {
        glm::vec3 size(1);
        size[(static_cast<int>(quad.facing) + 1) % 3] = static_cast<float>(quad.width);
        size[(static_cast<int>(quad.facing) + 2) % 3] = static_cast<float>(quad.height);
        face = axisFace(quad.facing, cell, size, quad.data);
    }
    face.doubleSided = quad.doubleSided;
    if (quad.doubleSided) face.facing = Facing::Unassigned;
    return face;
}

std::vector<Face> unitFacesOf(Quad packed, const glm::ivec3& offset, std::span<const Shape> shapes) {
    const QuadDesc merged = unpackQuad(packed);
    QuadDesc unit = merged;
    unit.width = unit.height = 1;
    std::vector<Face> faces;
    for (int i = 0; i < merged.width * merged.height; ++i) {
        glm::ivec3 step(0);
        step[(static_cast<int>(merged.facing) + 1) % 3] = i % merged.width;
        step[(static_cast<int>(merged.facing) + 2) % 3] = i / merged.width;
        faces.push_back(faceOf(packQuad(unit), offset + step, shapes));
    }
    return faces;
}

Face backOf(const Face& face) {
    const auto& [a, b, c, d] = face.corners;
    return {face.isTriangle() ? std::array{a, c, b, b} : std::array{a, d, c, b}, Facing::Unassigned, false, face.data};
}

float layerValue(std::uint32_t data, int axis, int planeCoordinate) {
    return static_cast<float>(1 + ((data * 57 + axis * 101 + static_cast<std::uint32_t>(planeCoordinate) * 29) & 255));
}

std::vector<Face> boxFaces(const glm::vec3& low, const glm::vec3& high, std::uint32_t data) {
    std::vector<Face> faces(6);
    for (int facing = 0; facing < 6; ++facing) faces[facing] = axisFace(Facing(facing), low, high - low, data);
    return faces;
}

std::vector<Face> randomModels(Random& random) {
    std::vector<Face> faces;
    for (int count = random.between(4, 24); count > 0; --count) {
        for (const Face& face : randomModel(random)) faces.push_back(face);
    }
    return faces;
}

std::vector<Face> marchCubes(const Density& density, const glm::ivec3& origin, const glm::ivec3& size) {
    const auto each = [](const glm::ivec3& count, const auto& visit) {
        for (int i = 0; i < count.x * count.y * count.z; ++i) {
            visit(glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y));
        }
    };
    std::vector<double> samples;
    each(size + 1, [&](const glm::ivec3& point) { samples.push_back(density(origin + point)); });
    std::vector<Face> faces;
    each(size, [&](const glm::ivec3& cell) {
        std::array<double, 8> values{};
        int inRock = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 point = cell + cubeCorner(corner);
            values[corner] = samples[(point.z * (size.y + 1) + point.y) * (size.x + 1) + point.x];
            inRock += values[corner] > 0 ? 1 : 0;
        }
        if (inRock % 8 != 0) marchCube(cell, values, faces);
    });
    return faces;
}

double smoothHillsHeight(double x, double z) {
    return 8 * std::sin(x * 0.045 + 1) * std::sin(z * 0.038 + 2) + 4 * std::sin(x * 0.11 + z * 0.07) +
           1.5 * std::sin(x * 0.19 - z * 0.29) + 0.4 * std::sin(x * 0.83) * std::sin(z * 0.71);
}

double smoothHills(const glm::dvec3& point) {
    const double ground = smoothHillsHeight(point.x, point.z) - point.y;
    if (point.y > -16) return ground;
    const double winding = std::sin(point.x * 0.17 + point.y * 0.2) + std::sin(point.z * 0.15 - point.x * 0.04);
    return std::min(ground, std::hypot(4 * winding, point.y + 24) - 3.1);
}

}  // namespace terracull::test
