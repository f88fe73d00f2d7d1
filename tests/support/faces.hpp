// Faces as a host's mesher makes them, before they become vertices: of blocks, of models and of smooth terrain.
#pragma once

#include "support/worlds.hpp"

#include <functional>
#include <span>

namespace terracull::test {

struct Face {
    std::array<glm::vec3, 4> corners;  ///< Anticlockwise from the front. A triangle has its last corner twice.
    Facing facing = Facing::Unassigned;
    bool doubleSided = false;
    std::uint32_t data = kStone;

    [[nodiscard]] bool isTriangle() const { return corners[2] == corners[3]; }
};

Face faceOf(Quad packed, const glm::ivec3& offset, std::span<const Shape> shapes = palette().shapes);
/// A merged face, cut into the sides of single blocks. Any other comes back as it is.
std::vector<Face> unitFacesOf(Quad packed, const glm::ivec3& offset, std::span<const Shape> shapes = palette().shapes);
/// The same face, seen from behind.
Face backOf(const Face& face);

/// What one translucent face adds to a colour.
float layerValue(std::uint32_t data, int axis, int planeCoordinate);

/// The six faces of a box.
std::vector<Face> boxFaces(const glm::vec3& low, const glm::vec3& high, std::uint32_t data = kStone);

/// What is not the side of a block, from -4 to 22 on each axis: fences, roofs, beams, tilted and twisted panels,
/// splinters, faces of no area and boulders.
std::vector<Face> randomModels(Random& random);

/// Above zero in rock.
using Density = std::function<double(const glm::dvec3& point)>;

/// The surface of the rock in the cells from `origin` to `origin + size`, as triangles relative to `origin`.
std::vector<Face> marchCubes(const Density& density, const glm::ivec3& origin, const glm::ivec3& size);

/// Endless hills from about y = -14 to 14, over caves that reach down to y = -32.
double smoothHills(const glm::dvec3& point);
double smoothHillsHeight(double x, double z);

}  // namespace terracull::test
