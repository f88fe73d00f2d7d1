#pragma once

#include "bench/baselines.hpp"
#include "render/gl_objects.hpp"

namespace viewer {

/// Tests boxes, given in blocks from an origin in the world.
class BoxTester {
public:
    enum class Overlap { None, Partial, Whole };

    /// What is wholly outside an upright cylinder of `rangeBlocks` is out of view.
    BoxTester(const terracull::FrustumExtractor& frustum, float rangeBlocks);

    [[nodiscard]] bool touches(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    [[nodiscard]] Overlap overlap(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    [[nodiscard]] std::uint32_t facingsTowardEye(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    /// Rises from front to back.
    [[nodiscard]] float depthOrder(const glm::ivec3& origin, const glm::vec3& centre) const;

private:
    /// Whether some of the box passes each test or, with an `extentSign` of -1, all of it does.
    [[nodiscard]] bool passesAll(const glm::ivec3& origin, const terracull::Bounds& bounds, float extentSign) const;

    std::array<glm::vec4, 6> planes_;
    glm::ivec3 anchor_;
    glm::vec3 eye_;
    glm::vec3 towardViewer_;
    bool parallel_;
    float rangeBlocks_;
};

class CpuFrustum : public Baseline {
public:
    explicit CpuFrustum(const Survey& survey);

    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass pass) final;
    [[nodiscard]] terracull::ViewMemory memory() final {
        return {.tableBytes = buffers_.size() * buffers_[0].sizeBytes()};
    }

protected:
    /// Fills `visible` with the meshes to draw, roughly front to back. Returns whether translucency can trust that
    /// order.
    virtual bool select(const terracull::FrustumExtractor& frustum, const BoxTester& tester,
                        std::vector<std::uint32_t>& visible);

private:
    void beginFrame(const terracull::Camera& camera) final;
    void drawPass(terracull::Pass pass, terracull::Phase phase) final;
    void addCommands(const Survey::Range& range, std::uint32_t facings);

    std::array<Buffer, 3> buffers_;  // Taken in turn, so that a write never waits for a draw.
    std::size_t frame_ = 0;
    std::vector<std::uint32_t> visible_;
    std::vector<std::pair<float, std::uint32_t>> byDepth_;
    std::vector<std::vector<DrawCommand>> commands_;  // By batch. They lie in the frame's buffer in that order.
};

}  // namespace viewer
