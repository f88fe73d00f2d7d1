// Draws a frame with a strategy and again unculled, and counts the differences.
// Threads: the thread on which the context is current, after gladLoadGL().
#pragma once

#include "render/renderer.hpp"

#include <cstdint>
#include <memory>

namespace viewer {

struct VerifySettings {
    RenderPath path = RenderPath::Forward;
    bool shadows = false;
    int shadowMapTexels = RenderSettings{}.shadowMapTexels;
    /// False compares which translucent quads cover a pixel but not their order, for strategies that do not order the
    /// quads of a section.
    bool translucentOrder = true;
    /// If not 0, what was given to Strategy::limitRange(). Quads beyond it may be drawn or not.
    float rangeBlocks = 0.0F;
    /// Merged quads in ordinary vertices have cracks at their T-junctions, through which the reference shows sealed
    /// caves. For a strategy that reasons about blocks, this passes over samples that the Terrain's quads cover there.
    bool excusesCracks = false;
    double timeSeconds = 0.0;  ///< Moves plants.
};

struct Verdict {
    std::uint64_t depthSamples = 0;       ///< Samples whose depth differs in any bit.
    std::uint64_t translucentPixels = 0;  ///< Pixels whose translucent layers differ.
    std::uint64_t shadowTexels = 0;       ///< Shadow-map texels whose depth differs in any bit.
    std::uint64_t quadsVisible = 0;       ///< Solid quads that own a sample of the unculled frame.
    std::uint64_t cutoutsVisible = 0;     ///< The same, of the second pass.

    [[nodiscard]] std::uint64_t wrongPixels() const { return depthSamples + translucentPixels + shadowTexels; }
};

class Verifier {
public:
    /// As Renderer's. `desc.shadowStrategy` is the one under test. `makeReference` makes what frames and cascades are
    /// compared with; without it, that is `off`, at the level of detail of the strategy under test.
    Verifier(terracull::Terrain& terrain, const BlockTable& blocks, const RendererDesc& desc = {},
             const StrategyFactory& makeReference = {});
    ~Verifier();

    /// One frame of `strategy`, and one of the reference. It waits for the GPU, so
    /// Strategy::quadsSubmitted() then describes this frame.
    Verdict verify(Strategy& strategy, const CameraDesc& camera, const VerifySettings& settings = {});

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace viewer
