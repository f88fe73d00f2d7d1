// Tiles hold bit masks, and depth slices hold ranges of a list sorted by depth: the method known as z-binning.
#include "render/light_lists.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace viewer {

void LightLists::set(std::span<const PointLight> lights) {
    if (lights.size() > kMaxLights) {
        throw std::invalid_argument(std::to_string(lights.size()) + " lights; the limit is " +
                                    std::to_string(kMaxLights));
    }
    for (const PointLight& light : lights) {
        const double sum = glm::length(light.position) + glm::length(light.intensity) + light.radiusBlocks;
        if (!std::isfinite(sum) || light.radiusBlocks <= 0.0F) {
            throw std::invalid_argument("a light must be finite, with a radius above 0");
        }
    }
    all_.assign(lights.begin(), lights.end());
    gathered_.reserve(lights.size());
    if (lights_.sizeBytes() < lights.size() * sizeof(Light)) lights_ = Buffer("lights", lights.size() * sizeof(Light));
}

void LightLists::gather(const CameraDesc& camera, FrameBlock& block) {
    gathered_.clear();
    if (!any()) return;

    const terracull::FrustumExtractor frustum(makeCamera(camera));
    float reachBlocks = 1.0F;
    for (const PointLight& light : all_) {
        const glm::vec4 fromAnchor(light.position - glm::dvec3(frustum.anchor()), 1.0);
        const auto excludes = [&](const glm::vec4& plane) { return glm::dot(plane, fromAnchor) < -light.radiusBlocks; };
        if (std::ranges::any_of(frustum.planes(), excludes)) continue;
        const glm::vec3 centre = light.position - camera.eye;
        gathered_.push_back({centre, light.radiusBlocks, light.intensity, glm::dot(centre, block.forward)});
        reachBlocks = std::max(reachBlocks, gathered_.back().axisDistance + light.radiusBlocks);
    }
    std::ranges::sort(gathered_, {}, &Light::axisDistance);
    lights_.write(std::span(gathered_));

    block.lightCount = count();
    block.tilesAcross = glsl::cover(camera.width, glsl::kTilePixels);
    block.wordsPerTile = glsl::cover(count(), glsl::kLightsPerWord);
    // The last slice, which takes all that lies further, starts past every light.
    block.slicesPerBlock = static_cast<float>(glsl::kDepthSlices - 2) / reachBlocks;
}

void LightLists::bind() const {
    if (any()) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl::kLightsBinding, lights_.name());
}

void LightLists::bin(ProgramCache& programs, const FrameBlock& block) {
    if (!any()) return;

    std::array<glm::uvec2, glsl::kDepthSlices> slices{};
    const auto sliceAt = [&](float blocks) {
        return static_cast<std::size_t>(std::clamp(blocks * block.slicesPerBlock, 0.0F, glsl::kDepthSlices - 1.0F));
    };
    for (std::uint32_t index = 0; index < count(); ++index) {
        const Light& light = gathered_[index];
        const std::size_t last = sliceAt(light.axisDistance + light.radius);
        for (std::size_t slice = sliceAt(light.axisDistance - light.radius); slice <= last; ++slice) {
            slices[slice] = {slices[slice].y == 0 ? index : slices[slice].x, index + 1};
        }
    }
    if (!depthSlices_) depthSlices_ = Buffer("light depth slices", sizeof slices);
    depthSlices_.write(std::span(slices));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl::kDepthSlicesBinding, depthSlices_.name());

    // Sized for all lights, so that turning the camera never allocates.
    const std::uint32_t tilesUp = glsl::cover(static_cast<std::uint32_t>(block.sizePixels.y), glsl::kTilePixels);
    const std::size_t maskBytes =
        sizeof(std::uint32_t) * block.tilesAcross * tilesUp * glsl::cover(all_.size(), glsl::kLightsPerWord);
    if (tileMasks_.sizeBytes() < maskBytes) tileMasks_ = Buffer("light tile masks", maskBytes);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl::kTileMasksBinding, tileMasks_.name());

    programs.use(Effect::BinLights);
    glDispatchCompute(glsl::cover(block.tilesAcross, glsl::kGroupSide), glsl::cover(tilesUp, glsl::kGroupSide),
                      block.wordsPerTile);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

PixelBox LightLists::pixelsReached(std::uint32_t index, const FrameBlock& block) const {
    const Light& light = gathered_[index];
    const glm::mat3 axes(glm::normalize(block.halfRight), glm::normalize(block.halfUp), block.forward);
    glm::vec2 low(1.0F);
    glm::vec2 high(-1.0F);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0F - 1.0F;
        const glm::vec4 clip = block.clipFromEye * glm::vec4(light.centre + axes * side * light.radius, 1.0F);
        if (clip.w <= 0.0F) return {.size = block.sizePixels};
        low = glm::min(low, glm::vec2(clip) / clip.w);
        high = glm::max(high, glm::vec2(clip) / clip.w);
    }
    const auto toPixels = [&](glm::vec2 ndc) { return glm::clamp(ndc * 0.5F + 0.5F, 0.0F, 1.0F) * block.sizePixels; };
    const glm::ivec2 min = glm::floor(toPixels(low));
    return {min, glm::ivec2(glm::ceil(toPixels(high))) - min};
}

}  // namespace viewer
