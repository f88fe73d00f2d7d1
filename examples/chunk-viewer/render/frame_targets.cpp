#include "render/frame_targets.hpp"

#include <atomic>

namespace viewer {
namespace {

std::atomic<std::uint32_t> targetsMade{0};

}  // namespace

FrameTargets::FrameTargets(const TargetsDesc& desc) : desc_(desc), serial_(++targetsMade) {
    picture_ = makeTexture({.label = "picture", .width = desc.width, .height = desc.height});
    if (desc.sceneFormat != GL_RGBA8 || desc.samples != 1) scene_ = makeTarget("scene", desc.sceneFormat);
    depth_ = makeTarget("depth", desc.stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F);

    const GLenum depthPoint = desc.stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    pictureFramebuffer_ = makeFramebuffer("picture", {{GL_COLOR_ATTACHMENT0, picture()}});
    sceneFramebuffer_ = makeFramebuffer("scene", {{GL_COLOR_ATTACHMENT0, scene()}, {depthPoint, depth()}});
}

terracull::DepthSource FrameTargets::depthSource() const {
    terracull::DepthSource source = terracull::DepthSource::texture(depth());
    // GL reuses names, so a view may have met this one, at this size, with another format or sample count.
    source.revision = serial_;
    return source;
}

const GBuffer& FrameTargets::gBuffer() {
    if (gBuffer_) return *gBuffer_;
    // sRGB spends its eight bits where the eye needs them; linear bytes would band in the shade.
    GBuffer made{.textures = {makeTarget("albedo, metallic", GL_SRGB8_ALPHA8),
                              makeTarget("normal, roughness", GL_RGBA16F),
                              makeTarget("emission, occlusion", GL_SRGB8_ALPHA8)}};
    made.geometry = makeFramebuffer("G-buffer", {{GL_COLOR_ATTACHMENT0, made.textures[0].name()},
                                                 {GL_COLOR_ATTACHMENT1, made.textures[1].name()},
                                                 {GL_COLOR_ATTACHMENT2, made.textures[2].name()},
                                                 {GL_DEPTH_ATTACHMENT, depth()}});
    made.lighting = makeFramebuffer("lighting", {{GL_COLOR_ATTACHMENT0, scene()}});
    return gBuffer_.emplace(std::move(made));
}

Texture FrameTargets::makeTarget(const char* label, GLenum format) const {
    return makeTexture(
        {.label = label, .format = format, .width = desc_.width, .height = desc_.height, .samples = desc_.samples});
}

}  // namespace viewer
