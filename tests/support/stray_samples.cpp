#include "support/stray_samples.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace terracull::test {
namespace {

using Triangle = std::array<glm::dvec3, 3>;

bool isAtAPromisedAngle(const glm::dvec3& normal) {
    std::array parts{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    std::ranges::sort(parts);
    return parts[0] == 0 && (parts[1] == 0 || parts[1] == parts[2]);
}

/// A pixel of a parallel view has no angle, so that has the library's stand-in.
double halfPixelAngle(const Camera& camera) {
    const glm::dvec4 eye = homogeneousEye(camera);
    if (eye.w == 0) return 0x1p-9;
    const glm::dvec2 centre = glm::dvec2(camera.viewport.width, camera.viewport.height) / 2.0;
    const auto way = [&](const glm::dvec2& pixel) {
        return glm::normalize(unproject(camera, pixel, 0.5) - camera.origin - glm::dvec3(eye));
    };
    return std::max(glm::distance(way(centre), way(centre + glm::dvec2(0.5, 0))),
                    glm::distance(way(centre), way(centre + glm::dvec2(0, 0.5))));
}

bool isNearlyEdgeOn(const Triangle& triangle, const Camera& camera) {
    const glm::dvec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (isAtAPromisedAngle(normal)) return false;
    const glm::dvec4 eye = homogeneousEye(camera);
    return std::ranges::any_of(triangle, [&](const glm::dvec3& corner) {
        const glm::dvec3 toEye = glm::dvec3(eye) - eye.w * (corner - camera.origin);
        return std::abs(glm::dot(glm::normalize(normal), glm::normalize(toEye))) <= halfPixelAngle(camera);
    });
}

// Moller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection" (1997).
bool crosses(const Triangle& triangle, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 u = triangle[1] - triangle[0];
    const glm::dvec3 v = triangle[2] - triangle[0];
    const glm::dvec3 p = glm::cross(to - from, v);
    const glm::dvec3 q = glm::cross(from - triangle[0], u);
    const glm::dvec3 hit =
        glm::dvec3(glm::dot(from - triangle[0], p), glm::dot(to - from, q), glm::dot(v, q)) / glm::dot(u, p);
    return hit.x > 0 && hit.y > 0 && hit.x + hit.y < 1 && hit.z > 0 && hit.z < 1;
}

/// In pixels of the viewport.
glm::dvec2 placeOf(std::size_t sample, const Image& image, const Camera& camera) {
    const auto index = static_cast<int>(sample) / image.samples;
    glm::vec2 inPixel(0.5F);
    if (image.samples > 1) glGetMultisamplefv(GL_SAMPLE_POSITION, sample % image.samples, &inPixel.x);
    return glm::dvec2(index % image.size.x - camera.viewport.x, index / image.size.x - camera.viewport.y) +
           glm::dvec2(inPixel);
}

}  // namespace

bool liesOnRay(const std::array<glm::dvec3, 4>& corners, const Camera& camera, const Image& image, std::size_t sample) {
    const glm::dvec2 pixel = placeOf(sample, image, camera);
    const glm::dvec3 from = unproject(camera, pixel, 0);
    const glm::dvec3 to = unproject(camera, pixel, 1 - 1e-7);
    return crosses({corners[0], corners[1], corners[2]}, from, to) ||
           crosses({corners[0], corners[2], corners[3]}, from, to);
}

bool pokesThrough(const std::array<glm::dvec3, 4>& corners, const Camera& camera, const Image& got, const Image& wanted,
                  std::size_t sample) {
    const auto depthIn = [&](const Image& image) {
        return camera.clip.reversed ? 1.0 - image.depth[sample] : double{image.depth[sample]};
    };
    if (depthIn(wanted) >= depthIn(got)) return false;

    const glm::dvec2 pixel = placeOf(sample, got, camera);
    // An infinite far plane has no point on it.
    const glm::dvec3 shown = unproject(camera, pixel, std::min(depthIn(got), 1 - 1e-7));
    const std::array<Triangle, 2> triangles{
        {{corners[0], corners[1], corners[2]}, {corners[0], corners[2], corners[3]}}};
    return std::ranges::any_of(triangles, [&](const Triangle& each) { return isNearlyEdgeOn(each, camera); }) &&
           std::ranges::none_of(
               triangles, [&](const Triangle& each) { return crosses(each, unproject(camera, pixel, 0), shown); });
}

}  // namespace terracull::test
