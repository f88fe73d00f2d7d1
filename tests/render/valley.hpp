// Small scenes for the renderer's tests.
#pragma once

#include "render/renderer.hpp"
#include "support/gl_context.hpp"
#include "support/gl_spy.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace viewer::test {

/// A valley of 3 x 3 sections with a wall, a pond, a glass hut, a tree, flowers and a lamp. Pillars stand behind the
/// wall, where camera() cannot see them. Or, with `block` replaced, whatever a test builds.
class Scene {
public:
    using BlockAt = std::function<const char*(int x, int y, int z)>;

    static const char* valley(int x, int y, int z) {
        const auto within = [&](glm::ivec3 min, glm::ivec3 max) {
            return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
        };
        if (within({4, 2, 34}, {18, 3, 42})) return "water";
        if (y <= 3) return "grass_block";
        if (within({0, 4, 20}, {47, 14, 20})) return "stone_bricks";
        if (z < 14 && x % 3 == 0 && z % 3 == 0 && y < 8) return "stone";
        if (within({14, 4, 28}, {18, 7, 32})) return (x + z) % 2 == 0 ? "red_stained_glass" : "blue_stained_glass";
        if (within({30, 4, 33}, {30, 8, 33})) return "oak_log";
        if (within({28, 8, 31}, {32, 10, 35})) return "oak_leaves";
        if (within({24, 4, 30}, {24, 4, 30})) return "glowstone";
        if (y == 4 && z > 21 && (x * 7 + z * 13) % 17 == 0) return "poppy";
        return "air";
    }

    explicit Scene(const BlockAt& block = valley, glm::ivec3 shift = {}, bool restoreState = true)
        : offset(shift),
          terrain({.culler = {.loadGl = openGl(), .restoreState = restoreState},
                   .shapes = blocks.palette().shapes,
                   .firstBinding = kTerrainBinding}) {
        terracull::SectionCells cells;
        for (int section = 0; section < 9; ++section) {
            const glm::ivec3 pos(section % 3, 0, section / 3);
            for (int i = 0; i < 18 * 18 * 18; ++i) {
                const glm::ivec3 cell = glm::ivec3(i % 18, i / 18 % 18, i / (18 * 18)) - 1;
                const glm::ivec3 at = pos * 16 + cell;
                const bool inside = std::min(at.x, at.z) >= 0 && std::max(at.x, at.z) < 48;
                cells.at(cell.x, cell.y, cell.z) = inside ? blocks.named(block(at.x, at.y, at.z)) : kAir;
            }
            const glm::ivec3 moved = pos + offset / 16;
            terrain.set({moved.x, moved.y, moved.z}, terracull::meshSection(cells, blocks.palette()));
        }
    }

    /// Its size is no multiple of a tile or a work group.
    [[nodiscard]] CameraDesc camera(double step = 0.0) const {
        return {.eye = glm::dvec3(offset) + glm::dvec3(21.25 + step, 9.5, 46.75),
                .direction = {0.05 - 0.03 * step, -0.3, -1.0},
                .width = 150,
                .height = 100,
                .farBlocks = 200.0};
    }

    /// Small and dim enough that dozens can overlap and still be told apart from white.
    [[nodiscard]] std::vector<PointLight> lights(int count) const {
        std::vector<glm::dvec3> positions;
        positions.reserve(count);
        for (int i = 0; i < count; ++i) {
            positions.push_back(glm::dvec3(offset) + glm::dvec3(i * 37 % 47 + 0.5, 5.5 + i % 3, 22.5 + i * 11 % 29));
        }
        std::vector<PointLight> made = makeLights(positions);
        for (PointLight& light : made) light.intensity *= std::min(1.0F, 12.0F / static_cast<float>(count));
        return made;
    }

private:
    static terracull::GlLoader openGl() {
        terracull::test::useSharedContext();
        return terracull::test::spiedLoader();
    }

public:
    glm::ivec3 offset;
    BlockTable blocks;
    terracull::Terrain terrain;
};

/// Starting a Terrain compiles its shaders, so tests that leave the valley as it is share one.
inline Scene& sharedScene() {
    static Scene& scene = *new Scene;
    return scene;
}

/// `full`, with its draws replaced.
class AlteredStrategy final : public Strategy {
public:
    using Draw = std::function<void(Strategy& full, terracull::Pass, terracull::Phase)>;

    AlteredStrategy(terracull::Terrain& terrain, Draw altered)
        : full_(makeFullStrategy(terrain)), draw_(std::move(altered)) {}

    void cullEarly(const terracull::Camera& camera) override { full_->cullEarly(camera); }
    void cullLate(const terracull::DepthSource& depth) override { full_->cullLate(depth); }
    void draw(terracull::Pass pass, terracull::Phase phase) override { draw_(*full_, pass, phase); }
    [[nodiscard]] bool readsDepth() const override { return true; }
    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass pass) override { return full_->quadsSubmitted(pass); }
    [[nodiscard]] terracull::View& view() override { return full_->view(); }

private:
    std::unique_ptr<Strategy> full_;
    Draw draw_;
};

inline constexpr std::array kPaths{RenderPath::Forward, RenderPath::Deferred, RenderPath::Tiled};
inline constexpr int kShadowTexels = 128;

}  // namespace viewer::test
