#include "render/verifier.hpp"

#include "render/program_cache.hpp"
#include "render/shader_constants.hpp"

#include <algorithm>
#include <array>

namespace viewer {
namespace {

/// Mirrors the start of shaders/verdict.glsl.
struct Counts {
    std::uint32_t depthSamples = 0;
    std::uint32_t translucentPixels = 0;
    std::uint32_t shadowTexels = 0;
    std::uint32_t solidOwners = 0;
    alignas(8) std::uint32_t cutoutOwners = 0;
};

/// It reads depth as a value, whatever comparison the texture asks for.
Sampler makePlainSampler() {
    GLuint name = 0;
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return Sampler(name);
}

void dispatchOver(int width, int height, GLuint layers) {
    glDispatchCompute(glsl::cover(width, glsl::kGroupSide), glsl::cover(height, glsl::kGroupSide), layers);
}

}  // namespace

struct Verifier::Impl {
    Impl(terracull::Terrain& terrain, const BlockTable& blocks, const RendererDesc& desc,
         const StrategyFactory& makeReference)
        : followsLevels(!makeReference),
          off(makeReference ? makeReference() : makeOffStrategy(terrain)),
          watertightOff(makeOffStrategy(terrain)),
          watertight(terrain, blocks, desc),
          culled(terrain, blocks, desc),
          reference(terrain, blocks,
                    {makeReference ? makeReference : StrategyFactory([&terrain] { return makeOffStrategy(terrain); }),
                     desc.worldOffset, desc.scenery}) {}

    void compareFrames(const CameraDesc& camera, bool excusesCracks) {
        const std::array inputs{culled.textures().depth, reference.textures().depth, culled.textures().scene,
                                reference.textures().scene, (excusesCracks ? watertight : reference).textures().depth};
        glBindTextures(glsl::kInputUnit, inputs.size(), inputs.data());
        programs.use(Effect::CompareFrames, sampleFeatures(camera.samples));
        glUniform2i(glsl::kArgumentLocation, camera.width, camera.height);
        dispatchOver(camera.width, camera.height, 1);
    }

    void compareShadows(int sideTexels) {
        const std::array inputs{culled.textures().shadowMaps, reference.textures().shadowMaps};
        const std::array samplers{plainSampler.name(), plainSampler.name()};
        glBindTextures(glsl::kInputUnit, inputs.size(), inputs.data());
        glBindSamplers(glsl::kInputUnit, samplers.size(), samplers.data());
        programs.use(Effect::CompareShadows);
        dispatchOver(sideTexels, sideTexels, glsl::kCascades);
        glBindSamplers(glsl::kInputUnit, samplers.size(), nullptr);
    }

    std::uint64_t countDistinctOwners(std::uint32_t listed, std::size_t offsetBytes) {
        owners.resize(listed);
        verdict.read(std::span(owners), offsetBytes);
        std::sort(owners.begin(), owners.end());
        return static_cast<std::uint64_t>(std::unique(owners.begin(), owners.end()) - owners.begin());
    }

    bool followsLevels;
    std::unique_ptr<Strategy> off;
    std::unique_ptr<Strategy> watertightOff;
    Renderer watertight;
    Renderer culled;
    Renderer reference;
    ProgramCache programs;
    Sampler plainSampler = makePlainSampler();
    Buffer verdict;
    std::vector<std::uint64_t> owners;
};

Verifier::Verifier(terracull::Terrain& terrain, const BlockTable& blocks, const RendererDesc& desc,
                   const StrategyFactory& makeReference)
    : impl_(std::make_unique<Impl>(terrain, blocks, desc, makeReference)) {}

Verifier::~Verifier() = default;

Verdict Verifier::verify(Strategy& strategy, const CameraDesc& camera, const VerifySettings& settings) {
    Impl& self = *impl_;
    const RenderSettings render{.path = settings.path,
                                .shading = settings.translucentOrder ? Shading::LayerOrder : Shading::LayerSet,
                                .shadows = settings.shadows,
                                .shadowMapTexels = settings.shadowMapTexels,
                                .fogBlocks = settings.rangeBlocks,
                                .timeSeconds = settings.timeSeconds,
                                .keepDepth = true};
    if (self.followsLevels) {
        self.off->view().setSettings({.quadBudget = 0, .lodPixels = strategy.view().settings().lodPixels});
    }
    if (settings.excusesCracks) self.watertight.render(*self.watertightOff, camera, {.shading = Shading::Plain});
    self.culled.render(strategy, camera, render);
    self.reference.render(*self.off, camera, render);

    // At worst, every sample lists an owner.
    const std::size_t sizeBytes =
        sizeof(Counts) + sizeof(std::uint64_t) * camera.width * camera.height * camera.samples;
    if (self.verdict.sizeBytes() < sizeBytes) self.verdict = Buffer("verdict", sizeBytes);
    Counts counts;
    self.verdict.write(std::span(&counts, 1));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl::kVerdictBinding, self.verdict.name());
    self.compareFrames(camera, settings.excusesCracks);
    if (settings.shadows) self.compareShadows(settings.shadowMapTexels);

    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glFinish();
    self.verdict.read(std::span(&counts, 1));
    return {.depthSamples = counts.depthSamples,
            .translucentPixels = counts.translucentPixels,
            .shadowTexels = counts.shadowTexels,
            .quadsVisible = self.countDistinctOwners(counts.solidOwners, sizeof(Counts)),
            .cutoutsVisible = self.countDistinctOwners(
                counts.cutoutOwners, self.verdict.sizeBytes() - counts.cutoutOwners * sizeof(std::uint64_t))};
}

}  // namespace viewer
