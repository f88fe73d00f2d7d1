// Ray casts in doubles, which prove that a single sample is owed to the rasteriser's rounding.
#pragma once

#include "support/cameras.hpp"
#include "support/gl_context.hpp"

#include <array>

namespace terracull::test {

/// Whether the sample's ray meets the face with these corners. The image's framebuffer must be bound.
bool liesOnRay(const std::array<glm::dvec3, 4>& corners, const Camera& camera, const Image& image, std::size_t sample);

/// Whether the face with these corners, which owns `sample` in `wanted`, does so only by the rasteriser's rounding.
/// One of its triangles must be neither parallel to an axis plane nor at 45 degrees between two, and within half a
/// pixel's angle of edge-on; and the sample's ray must meet neither of them in front of what `got` shows there.
/// The images' framebuffer must be bound.
bool pokesThrough(const std::array<glm::dvec3, 4>& corners, const Camera& camera, const Image& got, const Image& wanted,
                  std::size_t sample);

}  // namespace terracull::test
