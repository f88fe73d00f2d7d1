// Sun shadows. Each cascade is a view with its own history and occlusion culling, so a caster is drawn when the sun
// sees it, wherever the player looks.
#pragma once

#include "render/frame_block.hpp"
#include "render/frame_inputs.hpp"
#include "render/strategies.hpp"
#include "render/terrain_painter.hpp"

namespace viewer {

class ShadowCascades {
public:
    ShadowCascades(const StrategyFactory& makeStrategy, int sideTexels);

    /// Places the cascades ahead of `camera`, and describes them in `block`.
    void place(const CameraDesc& camera, float reachBlocks, const glm::ivec3& worldOffset, FrameBlock& block);
    /// Culls and draws each, then binds the maps for shaders/shadows.glsl. They take the levels of detail of `leader`,
    /// if there is one, so that shadows fall from what the player sees.
    void draw(const TerrainPainter& depthPainter, const FrameInputs& inputs, const terracull::View* leader);

    [[nodiscard]] int sideTexels() const { return sideTexels_; }
    [[nodiscard]] GLuint maps() const { return maps_.name(); }

private:
    struct Cascade {
        std::unique_ptr<Strategy> strategy;
        Framebuffer framebuffer;
        CameraDesc camera;
    };

    int sideTexels_;
    Texture maps_;
    std::array<Cascade, glsl::kCascades> cascades_;
};

}  // namespace viewer
