#include "render/shadow_cascades.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace viewer {
namespace {

constexpr std::array<double, glsl::kCascades> kShareOfReach{0.1, 0.32, 1.0};
/// How far ahead of the eye a cascade's centre lies, in radii.
constexpr double kLead = 0.6;

}  // namespace

ShadowCascades::ShadowCascades(const StrategyFactory& makeStrategy, int sideTexels)
    : sideTexels_(sideTexels),
      maps_(makeTexture({.label = "shadow maps",
                         .format = GL_DEPTH_COMPONENT32F,
                         .width = sideTexels,
                         .height = sideTexels,
                         .layers = glsl::kCascades})) {
    // The culler reads depth through a sampler of its own, so this does not disturb it.
    glTextureParameteri(maps(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(maps(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(maps(), GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (int layer = 0; Cascade & cascade : cascades_) {
        cascade.strategy = makeStrategy();
        cascade.framebuffer = makeFramebuffer("shadow cascade", {{GL_DEPTH_ATTACHMENT, maps(), layer++}});
    }
}

void ShadowCascades::place(const CameraDesc& camera, float reachBlocks, const glm::ivec3& worldOffset,
                           FrameBlock& block) {
    const double largestRadius =
        std::max(reachBlocks / (1.0 + kLead), camera.orthoBlocks * camera.width / camera.height);
    const glm::dmat3 sunFromWorld = viewFromWorld({.direction = -kToSun});
    for (std::size_t i = 0; i < cascades_.size(); ++i) {
        const double radius = largestRadius * kShareOfReach[i];
        const double texelBlocks = 2.0 * radius / sideTexels_;
        // A cascade keeps its size and moves by whole texels, so the edges of shadows hold still.
        const glm::dvec3 wanted =
            camera.eye - glm::dvec3(worldOffset) + glm::normalize(camera.direction) * kLead * radius;
        const glm::dvec3 snapped = glm::round(sunFromWorld * wanted / texelBlocks) * texelBlocks;
        cascades_[i].camera = {.eye = glm::transpose(sunFromWorld) * snapped + glm::dvec3(worldOffset),
                               .direction = -kToSun,
                               .orthoBlocks = 2.0 * radius,
                               .width = sideTexels_,
                               .height = sideTexels_,
                               .reversedDepth = false,
                               .nearBlocks = -radius,
                               .farBlocks = radius};

        glm::dmat4 cascadeFromEye(1.0);
        cascadeFromEye[3] = glm::dvec4(camera.eye - cascades_[i].camera.eye, 1.0);
        block.shadowFromEye[i] = makeCamera(cascades_[i].camera).clipFromOrigin * cascadeFromEye;
        block.shadowTexelBlocks[static_cast<int>(i)] = static_cast<float>(texelBlocks);
    }
}

void ShadowCascades::draw(const TerrainPainter& depthPainter, const FrameInputs& inputs,
                          const terracull::View* leader) {
    // Clamping flattens casters between the sun and a cascade onto its near plane, instead of losing them.
    glEnable(GL_DEPTH_CLAMP);
    for (int layer = 0; Cascade & cascade : cascades_) {
        terracull::Camera camera = makeCamera(cascade.camera);
        camera.clip.depthClamp = true;
        useCamera(cascade.camera);
        glBindFramebuffer(GL_FRAMEBUFFER, cascade.framebuffer.name());
        clearDepth(cascade.camera);

        inputs.cullEarly(*cascade.strategy, camera, leader);
        depthPainter.drawOpaque(*cascade.strategy, terracull::Phase::Early);
        inputs.cullLate(*cascade.strategy, terracull::DepthSource::texture(maps(), layer++));
        depthPainter.drawOpaque(*cascade.strategy, terracull::Phase::Late);
    }
    glDisable(GL_DEPTH_CLAMP);
    glBindTextureUnit(glsl::kShadowUnit, maps());
}

}  // namespace viewer
