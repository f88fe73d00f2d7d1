// The usual methods, for comparison. They draw the same Terrain with the same shaders as terracull's own strategies.
// None pays for ordering translucent quads within a section, which engines do on other threads.
#pragma once

#include "bench/survey.hpp"
#include "render/strategy.hpp"

#include <memory>

namespace viewer {

class Baseline : public Strategy {
public:
    void cullEarly(const terracull::Camera& camera) final;
    void cullLate(const terracull::DepthSource& /*depth*/) final {}
    [[nodiscard]] bool readsDepth() const final { return false; }
    [[nodiscard]] terracull::View& view() final { return view_; }

    /// Of the last frame's graph search, which an engine can run on another thread.
    [[nodiscard]] virtual double searchSeconds() const { return 0.0; }
    /// What it holds on the GPU for its view.
    [[nodiscard]] virtual std::size_t gpuBytes() const = 0;

protected:
    /// Both must outlive it.
    Baseline(terracull::Terrain& terrain, const Survey& survey)
        : terrain_(terrain), survey_(survey), view_(terrain.createView({.quadBudget = 0})) {}

    virtual void cull(const terracull::FrustumExtractor& frustum) = 0;

    terracull::Terrain& terrain_;
    const Survey& survey_;
    terracull::View view_;
};

inline void Baseline::cullEarly(const terracull::Camera& camera) {
    view_.setCamera(camera);
    cull(terracull::FrustumExtractor(camera));
}

struct DrawCommand {
    std::uint32_t count;
    std::uint32_t instanceCount;
    std::uint32_t firstIndex;
    std::uint32_t baseVertex;
    std::uint32_t baseInstance;
};

/// The most commands that seven facings make, when neighbours merge.
inline constexpr std::size_t kMostRuns = 4;

/// Regions, then sections, against the frustum; facing masks; merged ranges; one multi-draw for each page.
std::unique_ptr<Baseline> makeCpuFrustum(terracull::Terrain& terrain, const Survey& survey);
/// The same, over the sections that an outward breadth-first search reaches through open space.
std::unique_ptr<Baseline> makeCpuGraph(terracull::Terrain& terrain, const Survey& survey);
/// Frustum and facing tests in a compute shader, and no occlusion.
std::unique_ptr<Baseline> makeGpuFrustum(terracull::Terrain& terrain, const Survey& survey);

}  // namespace viewer
