#pragma once

#include "bench/baselines.hpp"
#include "render/gl_objects.hpp"

namespace viewer {

/// Tests boxes, given in blocks from an origin in the world.
class BoxTester {
public:
    enum class Overlap { None, Partial, Whole };

    explicit BoxTester(const terracull::FrustumExtractor& frustum);

    [[nodiscard]] bool touches(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    [[nodiscard]] Overlap overlap(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    [[nodiscard]] std::uint32_t facingsTowardEye(const glm::ivec3& origin, const terracull::Bounds& bounds) const;
    /// Rises from front to back.
    [[nodiscard]] float depthOrder(const glm::ivec3& origin, const glm::vec3& centre) const;

private:
    [[nodiscard]] bool passesAll(const glm::ivec3& origin, const terracull::Bounds& bounds, float extentSign) const;

    std::array<glm::vec4, 6> planes_;
    glm::ivec3 anchor_;
    glm::vec3 eye_;
    glm::vec3 towardViewer_;
    bool parallel_;
};

class CpuFrustum : public Baseline {
public:
    CpuFrustum(terracull::Terrain& terrain, const Survey& survey);

    void draw(terracull::Pass pass, terracull::Phase phase) final;
    [[nodiscard]] std::uint64_t quadsSubmitted() final { return solidQuads_; }
    [[nodiscard]] std::size_t gpuBytes() const final { return buffers_.size() * buffers_[0].sizeBytes(); }

protected:
    /// Fills `visible` with the meshes to draw, roughly front to back. Returns whether translucency can trust that
    /// order.
    virtual bool select(const terracull::FrustumExtractor& frustum, const BoxTester& tester,
                        std::vector<std::uint32_t>& visible);

private:
    struct Draw {
        std::uint32_t page;
        terracull::IndirectCommands commands;
    };

    void cull(const terracull::FrustumExtractor& frustum) final;
    void addCommands(const terracull::QuadRange& range, std::uint32_t facings, std::vector<DrawCommand>& commands);
    void submit(std::size_t pass, std::uint32_t page, std::vector<DrawCommand>& commands);
    void listTranslucent(const BoxTester& tester, bool ordered);

    std::array<Buffer, 3> buffers_;  // Taken in turn, so that a write never waits for a draw.
    std::size_t frame_ = 0;
    std::size_t usedBytes_ = 0;
    std::uint64_t solidQuads_ = 0;
    std::vector<std::uint32_t> visible_;
    std::vector<std::pair<float, std::uint32_t>> byDepth_;
    std::vector<std::vector<DrawCommand>> commandsByPage_;  // For the primary pass, then the second.
    std::array<std::vector<Draw>, terracull::kLayerCount> draws_;
};

}  // namespace viewer
