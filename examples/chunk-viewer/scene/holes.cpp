#include "scene/holes.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace viewer {

HoleCount countHoles(const CameraDesc& camera, std::span<const float> depths, const Area& area, double floorY) {
    const glm::dmat3 worldFromView = glm::transpose(viewFromWorld(camera));
    const glm::dmat4 clip = clipFromView(camera);
    const auto inArea = [&](const glm::dvec3& point) {
        return area.holds(glm::floor(glm::dvec2(point.x, point.z) / double{terracull::kSectionSize}));
    };

    HoleCount count;
    for (int y = 0; y < camera.height; ++y) {
        for (int x = 0; x < camera.width; ++x) {
            const glm::dvec3 aside = worldFromView * glm::dvec3(((2.0 * x + 1.0) / camera.width - 1.0) / clip[0].x,
                                                                ((2.0 * y + 1.0) / camera.height - 1.0) / clip[1].y, 0);
            const glm::dvec3 start = camera.parallel() ? camera.eye + aside : camera.eye;
            const glm::dvec3 ray = camera.parallel() ? -worldFromView[2] : aside - worldFromView[2];
            if (ray.y >= 0.0 || start.y <= floorY) continue;
            if (!inArea(start) || !inArea(start + ray * ((floorY - start.y) / ray.y))) continue;
            ++count.groundPixels;
            if (depths[static_cast<std::size_t>(y) * camera.width + x] == 0.0F) ++count.holePixels;
        }
    }
    return count;
}

}  // namespace viewer
