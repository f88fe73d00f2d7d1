// The uniform block of shaders/frame.glsl.
#pragma once

#include "render/camera.hpp"
#include "render/render_settings.hpp"
#include "render/shader_constants.hpp"

#include <glm/vec2.hpp>

#include <array>

namespace viewer {

/// Of unit length. No face is lit at a grazing angle, and each axis has a brightness of its own.
inline constexpr glm::dvec3 kToSun{-0.31686, 0.7, 0.64};

struct FrameBlock {
    glm::mat4 clipFromEye{0.0F};
    std::array<glm::mat4, glsl::kCascades> shadowFromEye{};
    glm::vec4 shadowTexelBlocks{0.0F};
    glm::vec3 halfRight{0.0F};
    float nearBlocks = 0.0F;
    glm::vec3 halfUp{0.0F};
    float farBlocks = 0.0F;
    glm::vec3 forward{0.0F};
    float fogBlocks = 0.0F;
    glm::vec3 toSun{0.0F};
    float seconds = 0.0F;
    glm::vec3 eyeInPattern{0.0F};
    std::uint32_t lightCount = 0;
    glm::vec2 sizePixels{0.0F};
    std::uint32_t tilesAcross = 0;
    std::uint32_t wordsPerTile = 0;
    float slicesPerBlock = 0.0F;
    std::uint32_t parallel = 0;
    std::uint32_t reversed = 0;
    std::uint32_t underwater = 0;
    glm::ivec3 worldOffset{0};
    std::uint32_t savedLight = 0;
};
static_assert(sizeof(FrameBlock) == 400);

/// All but the fields that ShadowCascades and LightLists fill in.
FrameBlock makeFrameBlock(const CameraDesc& camera, const RenderSettings& settings, const glm::ivec3& worldOffset);

}  // namespace viewer
