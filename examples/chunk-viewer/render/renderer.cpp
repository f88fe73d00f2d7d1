#include "render/renderer.hpp"

#include "render/block_looks.hpp"
#include "render/frame.hpp"
#include "render/shadow_cascades.hpp"

#include <algorithm>
#include <stdexcept>

namespace viewer {
namespace {

constexpr int kPyramidLevels = 8;

/// Puts back GL's defaults, however a frame ends.
struct DefaultStateOnExit {
    ~DefaultStateOnExit() {
        for (const GLenum capability :
             {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_BLEND, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB}) {
            glDisable(capability);
        }
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(GL_LESS);
        glDepthMask(GL_TRUE);
        glBlendFunc(GL_ONE, GL_ZERO);
        glBlendColor(0.0F, 0.0F, 0.0F, 0.0F);
        glStencilFunc(GL_ALWAYS, 0, ~0U);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    }
};

TargetsDesc targetsFor(const CameraDesc& camera, const RenderSettings& settings) {
    const bool lit = settings.shading == Shading::Lit;
    GLenum format = GL_RGBA8;
    if (lit) format = GL_RGBA16F;
    if (drawsIdentities(settings.shading)) format = GL_RGBA32F;
    return {.width = camera.width,
            .height = camera.height,
            .samples = camera.samples,
            .sceneFormat = format,
            .stencil = lit && settings.path == RenderPath::Forward && settings.additiveLights};
}

Features featuresOf(Scenery scenery) {
    return (scenery != Scenery::Plain ? kGameLook : 0) | (scenery == Scenery::Swaying ? kSway : 0);
}

}  // namespace

struct Renderer::Impl {
    Impl(terracull::Terrain& terrain, const BlockTable& blocks, RendererDesc given)
        : desc(std::move(given)),
          tunings(Tunings::forDriver(terrain.culler().driver())),
          programs(terrain.vertexGlsl(), featuresOf(desc.scenery)),
          looks(blocks, desc.scenery) {
        if (!desc.shadowStrategy) desc.shadowStrategy = [&terrain] { return makeFullStrategy(terrain); };
    }

    void render(Strategy& strategy, const CameraDesc& camera, const CameraDesc* frozen, const RenderSettings& settings,
                const StageHook& hook) {
        if (const TargetsDesc wanted = targetsFor(camera, settings); !targets || targets->desc() != wanted) {
            targets = std::make_unique<FrameTargets>(wanted);
        }
        if (settings.shadows && (!shadows || shadows->sideTexels() != settings.shadowMapTexels)) {
            shadows = std::make_unique<ShadowCascades>(desc.shadowStrategy, settings.shadowMapTexels);
        }
        lastCamera = camera;
        lastSettings = settings;

        FrameBlock block = makeFrameBlock(camera, settings, desc.worldOffset);
        if (settings.shading == Shading::Lit) lights.gather(camera, block);
        if (settings.shadows) shadows->place(camera, settings.shadowBlocks, desc.worldOffset, block);
        frameBlock.write(std::span(&block, 1));
        const FrameInputs inputs{frameBlock, looks, lights};

        const DefaultStateOnExit restore;
        const Frame frame{strategy, camera,  frozen,   settings, hook,   block,
                          inputs,   tunings, *targets, programs, lights, noVertices.name()};
        if (settings.shadows) {
            frame.begin(Stage::Shadows);
            const terracull::View* leader = strategy.levelsFor(makeCamera(frozen != nullptr ? *frozen : camera));
            shadows->draw(frame.painter(0).depthOnly(), inputs, leader);
        }
        if (settings.path == RenderPath::Tiled) {
            frame.drawTiled();
        } else if (settings.path == RenderPath::Deferred && settings.shading == Shading::Lit) {
            frame.drawDeferred();
        } else {
            frame.drawForward();
        }
        frame.begin(Stage::Done);
    }

    [[nodiscard]] const FrameTargets& drawn() const {
        if (!targets) throw std::logic_error("no frame has been drawn");
        return *targets;
    }

    /// Between frames: runs the bound program over a target of the last frame's size.
    void filter(GLuint texture, GLuint framebuffer) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, lastCamera.width, lastCamera.height);
        glBindBufferBase(GL_UNIFORM_BUFFER, glsl::kFrameBinding, frameBlock.name());
        glBindTextureUnit(glsl::kInputUnit, texture);
        drawScreen(noVertices.name());
    }

    RendererDesc desc;
    Tunings tunings;
    ProgramCache programs;
    BlockLooks looks;
    LightLists lights;
    Buffer frameBlock{"frame block", sizeof(FrameBlock)};
    VertexArray noVertices = makeVertexArray();
    std::unique_ptr<FrameTargets> targets;
    std::unique_ptr<ShadowCascades> shadows;
    CameraDesc lastCamera;
    RenderSettings lastSettings;
};

Renderer::Renderer(terracull::Terrain& terrain, const BlockTable& blocks, RendererDesc desc)
    : impl_(std::make_unique<Impl>(terrain, blocks, std::move(desc))) {}

Renderer::~Renderer() = default;

void Renderer::setLights(std::span<const PointLight> lights) {
    impl_->lights.set(lights);
}

void Renderer::render(Strategy& strategy, const CameraDesc& camera, const RenderSettings& settings,
                      const StageHook& hook) {
    impl_->render(strategy, camera, nullptr, settings, hook);
}

void Renderer::renderFrozen(Strategy& strategy, const CameraDesc& frozen, const CameraDesc& observer,
                            const RenderSettings& settings, const StageHook& hook) {
    impl_->render(strategy, observer, &frozen, settings, hook);
}

bool Renderer::showPyramid(Strategy& strategy, int level) {
    const GLuint pyramid = strategy.view().pyramidTexture();
    if (pyramid == 0 || !impl_->targets) return false;
    impl_->programs.use(Effect::Pyramid);
    glUniform1i(glsl::kArgumentLocation, std::clamp(level, 0, kPyramidLevels - 1));
    impl_->filter(pyramid, impl_->targets->pictureFramebuffer());
    return true;
}

void Renderer::present(terracull::GlName framebuffer, int width, int height) const {
    const FrameTargets& targets = impl_->drawn();
    const TargetsDesc& size = targets.desc();
    glBlitNamedFramebuffer(targets.pictureFramebuffer(), framebuffer, 0, 0, size.width, size.height, 0, 0, width,
                           height, GL_COLOR_BUFFER_BIT,
                           size.width == width && size.height == height ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

std::vector<std::uint8_t> Renderer::readColour() const {
    const FrameTargets& targets = impl_->drawn();
    const auto width = static_cast<std::size_t>(targets.desc().width);
    const auto height = static_cast<std::size_t>(targets.desc().height);
    std::vector<std::uint8_t> rgba(4 * width * height);
    glGetTextureImage(targets.picture(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(rgba.size()), rgba.data());

    std::vector<std::uint8_t> rgb(3 * width * height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            std::copy_n(&rgba[4 * ((height - 1 - y) * width + x)], 3, &rgb[3 * (y * width + x)]);
        }
    }
    return rgb;
}

std::vector<float> Renderer::readDepth() {
    const FrameTargets& targets = impl_->drawn();
    if (!impl_->lastSettings.keepDepth) throw std::logic_error("the last frame was drawn without keepDepth");
    const CameraDesc& camera = impl_->lastCamera;

    const Texture copy =
        makeTexture({.label = "depth copy", .format = GL_R32F, .width = camera.width, .height = camera.height});
    const Framebuffer framebuffer = makeFramebuffer("depth copy", {{GL_COLOR_ATTACHMENT0, copy.name()}});
    impl_->programs.use(Effect::CopyDepth, sampleFeatures(camera.samples));
    impl_->filter(targets.depth(), framebuffer.name());

    std::vector<float> values(static_cast<std::size_t>(camera.width) * static_cast<std::size_t>(camera.height));
    glGetTextureImage(copy.name(), 0, GL_RED, GL_FLOAT, static_cast<GLsizei>(values.size() * sizeof(float)),
                      values.data());
    const float empty = camera.reversedDepth ? 0.0F : 1.0F;
    for (float& value : values) value = value == empty ? 0.0F : static_cast<float>(axisDistance(camera, value));
    return values;
}

FrameTextures Renderer::textures() const {
    if (!impl_->targets) return {};
    const FrameTargets& targets = *impl_->targets;
    return {.picture = drawsIdentities(impl_->lastSettings.shading) ? 0 : targets.picture(),
            .scene = targets.scene(),
            .depth = targets.depth(),
            .shadowMaps = impl_->lastSettings.shadows ? impl_->shadows->maps() : 0};
}

}  // namespace viewer
