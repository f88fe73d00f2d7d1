#include "render/point_light.hpp"

#include <array>

namespace viewer {

std::vector<PointLight> makeLights(std::span<const glm::dvec3> positions) {
    // Seven colours and five radii, so that the pairs repeat only after 35 lights.
    const std::array<glm::vec3, 7> colours{{{1.0F, 0.5F, 0.15F},
                                            {0.2F, 0.45F, 1.0F},
                                            {1.0F, 0.75F, 0.35F},
                                            {1.0F, 0.15F, 0.5F},
                                            {0.15F, 0.9F, 0.8F},
                                            {1.0F, 0.25F, 0.08F},
                                            {0.6F, 0.25F, 1.0F}}};
    constexpr float kBrightness = 6.0F;
    constexpr float kSmallestRadiusBlocks = 6.0F;

    std::vector<PointLight> lights;
    lights.reserve(positions.size());
    for (const glm::dvec3& position : positions) {
        lights.push_back({.position = position,
                          .intensity = kBrightness * colours[lights.size() % colours.size()],
                          .radiusBlocks = kSmallestRadiusBlocks + static_cast<float>(lights.size() % 5)});
    }
    return lights;
}

}  // namespace viewer
