#include "render/frame.hpp"

#include <glm/matrix.hpp>

namespace viewer {
namespace {

using terracull::DepthSource;
using terracull::Pass;
using terracull::Phase;

constexpr std::array<float, 4> kPlainSky{0.62F, 0.76F, 0.94F, 1.0F};
constexpr std::array<float, 4> kNothing{};
/// What a translucent layer leaves of the hash beneath it. Below 1, so that order counts; near 1, so that depth does.
constexpr float kLayerHashDecay = 0.9375F;
constexpr std::uint32_t kStencilValues = 255;
constexpr double kOutlineBlocks = 48.0;

void invalidate(GLuint framebuffer, GLenum attachment) {
    glInvalidateNamedFramebufferData(framebuffer, 1, &attachment);
}

}  // namespace

void Frame::drawForward() const {
    const bool additive = targets.desc().stencil;
    begin(Stage::Clear);
    clearScene();
    cullAndDrawOpaque(painter(additive ? 0 : kAllLights), targets.sceneFramebuffer());
    if (additive) {
        begin(Stage::Lighting);
        addLightsOneByOne();
    }
    // Translucent layers blend in order, so each needs all its lights at once.
    drawSkyAndSorted(painter(kAllLights));
    resolve();
}

void Frame::drawDeferred() const {
    const GBuffer& gBuffer = targets.gBuffer();
    begin(Stage::Clear);
    // Colour is read only where depth has been written, and the sky covers the rest.
    glBindFramebuffer(GL_FRAMEBUFFER, gBuffer.geometry.name());
    clearDepth(camera);
    glEnable(GL_FRAMEBUFFER_SRGB);
    cullAndDrawOpaque({programs, Effect::GBuffer}, gBuffer.geometry.name());
    glDisable(GL_FRAMEBUFFER_SRGB);

    begin(Stage::Lighting);
    const std::array textures{gBuffer.textures[0].name(), gBuffer.textures[1].name(), gBuffer.textures[2].name(),
                              targets.depth()};
    glBindFramebuffer(GL_FRAMEBUFFER, gBuffer.lighting.name());
    glBindTextures(glsl::kInputUnit, textures.size(), textures.data());
    programs.use(Effect::DeferredLighting, litFeatures(kAllLights) | sampleFeatures(camera.samples));
    drawScreen(emptyVertexArray);

    glBindFramebuffer(GL_FRAMEBUFFER, targets.sceneFramebuffer());
    drawSkyAndSorted(painter(kAllLights));
    resolve();
}

// A tile-based GPU keeps a pass on the chip until something reads its attachments or compute work intervenes. So all
// compute comes first, and the colour pass neither loads old contents nor stores what is no longer needed.
void Frame::drawTiled() const {
    cullWithPrepass();
    begin(Stage::Lighting);
    if (lit()) lights.bin(programs, block);

    begin(Stage::Clear);
    useCamera(camera);
    clearScene();
    begin(Stage::LateDraw);
    const TerrainPainter colour = painter(kTiledLights);
    colour.drawOpaque(strategy, Phase::Early);
    colour.drawOpaque(strategy, Phase::Late);
    drawSkyAndSorted(colour);
    if (!settings.keepDepth) invalidate(targets.sceneFramebuffer(), GL_DEPTH_ATTACHMENT);

    resolve();
    if (!targets.direct() && !drawsIdentities(settings.shading)) {
        invalidate(targets.sceneFramebuffer(), GL_COLOR_ATTACHMENT0);
    }
}

// The two-phase form: what was seen last frame is drawn first, and its depth decides what else is.
void Frame::cullAndDrawOpaque(TerrainPainter opaque, GLuint framebuffer) const {
    opaque.flushesBetweenPasses = tunings.flushBetweenPasses;
    if (frozen != nullptr) cullWithPrepass();
    useCamera(camera);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (frozen == nullptr) {
        begin(Stage::EarlyCull);
        inputs.cullEarly(strategy, makeCamera(camera));
        begin(Stage::EarlyDraw);
        opaque.drawOpaque(strategy, Phase::Early);
        begin(Stage::LateCull);
        inputs.cullLate(strategy, targets.depthSource());
    }
    begin(Stage::LateDraw);
    if (frozen != nullptr) opaque.drawOpaque(strategy, Phase::Early);
    opaque.drawOpaque(strategy, Phase::Late);
}

// The single-pass form: the early phase goes, depth only, into a target of the library's. A frozen camera uses it too,
// since the scene's depth is then the observer's.
void Frame::cullWithPrepass() const {
    const CameraDesc& culling = frozen != nullptr ? *frozen : camera;
    begin(Stage::EarlyCull);
    inputs.cullEarly(strategy, makeCamera(culling));
    if (strategy.readsDepth()) {
        begin(Stage::EarlyDraw);
        glBindFramebuffer(GL_FRAMEBUFFER, strategy.view().beginPrepass());
        useCamera(culling);
        painter(0).depthOnly().drawOpaque(strategy, Phase::Early);
    }
    begin(Stage::LateCull);
    inputs.cullLate(strategy, strategy.readsDepth() ? DepthSource::prepass() : DepthSource::none());
    if (frozen != nullptr) strategy.observeFrom(makeCamera(camera));
}

void Frame::clearScene() const {
    const auto& colour = drawsIdentities(settings.shading) ? kNothing : kPlainSky;
    glBindFramebuffer(GL_FRAMEBUFFER, targets.sceneFramebuffer());
    glClearBufferfv(GL_COLOR, 0, colour.data());
    clearDepth(camera);
}

// Culling is done; each light draws the same commands again, where their depth equals the scene's. That test alone
// would light some samples twice, since neighbouring quads overlap by a sliver and a frame that overflows its quad
// budget can draw a quad twice. So a light marks the stencil buffer, and the first fragment wins, as it did for depth.
void Frame::addLightsOneByOne() const {
    const TerrainPainter additive{programs, Effect::Additive};
    glDepthFunc(GL_EQUAL);
    glDepthMask(GL_FALSE);
    glBlendFunc(GL_ONE, GL_ONE);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (const GLenum capability : {GL_BLEND, GL_STENCIL_TEST, GL_SCISSOR_TEST}) glEnable(capability);

    for (std::uint32_t index = 0; index < lights.count(); ++index) {
        if (index % kStencilValues == 0) {
            const GLint unmarked = 0;
            glScissor(0, 0, camera.width, camera.height);
            glClearBufferiv(GL_STENCIL, 0, &unmarked);
        }
        glStencilFunc(GL_NOTEQUAL, static_cast<GLint>(index % kStencilValues + 1), kStencilValues);
        const PixelBox box = lights.pixelsReached(index, block);
        glScissor(box.min.x, box.min.y, box.size.x, box.size.y);
        for (const Pass pass : {Pass::Primary, Pass::Second}) {
            additive.use(strategy, pass);
            glUniform1ui(glsl::kArgumentLocation, index);
        }
        additive.drawOpaque(strategy, Phase::Early);
        additive.drawOpaque(strategy, Phase::Late);
    }

    for (const GLenum capability : {GL_BLEND, GL_STENCIL_TEST, GL_SCISSOR_TEST}) glDisable(capability);
    glDepthMask(GL_TRUE);
}

void Frame::drawSkyAndSorted(const TerrainPainter& translucent) const {
    begin(Stage::SortedDraw);
    if (lit()) {
        // After the terrain, so that only the pixels still on the far plane pay for it.
        glDepthFunc(GL_EQUAL);
        programs.use(Effect::Sky);
        drawScreen(emptyVertexArray);
    }
    useCamera(camera);
    if (drawsIdentities(settings.shading)) {
        glBlendColor(0.0F, 0.0F, 0.0F, settings.shading == Shading::LayerOrder ? kLayerHashDecay : 1.0F);
        glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_ONE, GL_CONSTANT_ALPHA);
    } else {
        glBlendFunc(GL_ONE, lit() ? GL_ONE_MINUS_SRC1_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    }
    translucent.drawSorted(strategy);
    if (frozen != nullptr) drawOutline(*frozen);
}

void Frame::drawOutline(const CameraDesc& other) const {
    const FrameBlock axes = makeFrameBlock(other, settings, {});
    std::array<glm::vec3, 8> corners{};
    for (int i = 0; glm::vec3 & corner : corners) {
        const auto ahead = static_cast<float>((i & 4) != 0 ? kOutlineBlocks : other.nearBlocks);
        const glm::vec3 across =
            ((i & 1) != 0 ? axes.halfRight : -axes.halfRight) + ((i & 2) != 0 ? axes.halfUp : -axes.halfUp);
        corner = glm::vec3(other.eye - camera.eye) + axes.forward * ahead + across * (other.parallel() ? 1.0F : ahead);
        ++i;
    }
    programs.use(Effect::Outline);
    glUniform3fv(glsl::kArgumentLocation, corners.size(), &corners[0].x);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(emptyVertexArray);
    glDrawArrays(GL_LINES, 0, 24);
}

void Frame::resolve() const {
    if (targets.direct() || drawsIdentities(settings.shading)) return;
    begin(Stage::Resolve);
    if (lit()) {
        glBindFramebuffer(GL_FRAMEBUFFER, targets.pictureFramebuffer());
        invalidate(targets.pictureFramebuffer(), GL_COLOR_ATTACHMENT0);
        glBindTextureUnit(glsl::kInputUnit, targets.scene());
        programs.use(Effect::ToneMap, sampleFeatures(camera.samples));
        drawScreen(emptyVertexArray);
    } else {
        glBlitNamedFramebuffer(targets.sceneFramebuffer(), targets.pictureFramebuffer(), 0, 0, camera.width,
                               camera.height, 0, 0, camera.width, camera.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

void Frame::begin(Stage stage) const {
    if (hook) hook(stage);
}

TerrainPainter Frame::painter(Features lighting) const {
    switch (settings.shading) {
        case Shading::Lit: return {programs, Effect::Forward, litFeatures(lighting)};
        case Shading::Plain: return {programs, Effect::Plain};
        case Shading::ByPhase: return {programs, Effect::Plain, kByPhase, 0};
        case Shading::ByCluster: return {programs, Effect::Plain, kByCluster, 0};
        case Shading::LayerOrder:
        case Shading::LayerSet: break;
    }
    return {programs, Effect::Identity};
}

Features Frame::litFeatures(Features lighting) const {
    return (settings.shadows ? kShadows : 0) | (lights.any() ? lighting : 0);
}

void drawScreen(GLuint emptyVertexArray) {
    glBindVertexArray(emptyVertexArray);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace viewer
