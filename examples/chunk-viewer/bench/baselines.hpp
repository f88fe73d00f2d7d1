// The usual methods, for comparison. They draw ordinary vertex buffers with a plain vertex shader, as their own authors
// would. None pays for ordering translucent quads within a section, which engines do on other threads.
#pragma once

#include "bench/survey.hpp"
#include "mesh/mesh_strategy.hpp"

#include <bit>
#include <memory>

namespace viewer {

class Baseline : public ViewlessMeshStrategy {
public:
    void limitRange(float blocks) final { rangeBlocks_ = blocks; }

    /// Of the last frame's graph search, which an engine can run on another thread.
    [[nodiscard]] virtual double searchSeconds() const { return 0.0; }

protected:
    /// `survey` must outlive it.
    explicit Baseline(const Survey& survey) : ViewlessMeshStrategy(survey.world), survey_(survey) {
        useIndices(survey.buffers.pattern.name());
    }

    const Survey& survey_;
    float rangeBlocks_ = std::numeric_limits<float>::infinity();
};

struct DrawCommand {
    std::uint32_t count;
    std::uint32_t instanceCount;
    std::uint32_t firstIndex;
    std::uint32_t baseVertex;
    std::uint32_t baseInstance;
};

/// As glMultiDrawElementsIndirect takes it.
inline const void* commandOffset(std::size_t index) {
    return std::bit_cast<const void*>(index * sizeof(DrawCommand));
}

inline std::uint64_t quadsIn(std::span<const DrawCommand> commands) {
    std::uint64_t indices = 0;
    for (const DrawCommand& command : commands) indices += command.count;
    return indices / kFaceIndices.size();
}

/// The most commands that seven facings make, when neighbours merge.
inline constexpr std::size_t kMostRuns = 4;

/// Regions, then sections, against the frustum; facing masks; merged ranges; one multi-draw for each page.
std::unique_ptr<Baseline> makeCpuFrustum(const Survey& survey);
/// The same, over the sections that an outward breadth-first search reaches through open space.
std::unique_ptr<Baseline> makeCpuGraph(const Survey& survey);
/// Frustum and facing tests in a compute shader, and no occlusion. `counted`: the driver reads the draw count.
std::unique_ptr<Baseline> makeGpuFrustum(const Survey& survey, bool counted);

}  // namespace viewer
