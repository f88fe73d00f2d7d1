// Draws a Terrain into an image of its own, by any render path and with any Strategy. See docs/render-paths.md.
//
// Programs and targets are made on first use; after that a frame allocates nothing and never waits for the GPU.
// A frame expects GL's default state, apart from bindings and the viewport, and puts that state back.
//
// Threads: the thread on which the context is current, after gladLoadGL().
#pragma once

#include "render/camera.hpp"
#include "render/point_light.hpp"
#include "render/render_settings.hpp"
#include "render/scenery.hpp"
#include "render/strategies.hpp"
#include "world/block_table.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace viewer {

struct RendererDesc {
    /// Makes the strategy of each shadow cascade, when shadows are first drawn. Without one, they use `full`.
    StrategyFactory shadowStrategy = {};
    /// WorldOptions::offset. Waves, clouds and shadow texels move with it, so that the picture stays the same.
    glm::ivec3 worldOffset{0};
    /// What the terrain holds. A strategy that draws ordinary vertices needs Plain.
    Scenery scenery = Scenery::Plain;
};

/// The shaders' own bindings, in shaders/constants.glsl, come after those that Terrain borrows.
inline constexpr int kTerrainBinding = 0;

/// The textures of the last frame; 0 for one that it did not have.
struct FrameTextures {
    terracull::GlName picture = 0;  ///< RGBA8 holding sRGB values, one sample.
    terracull::GlName scene = 0;    ///< What terrain was drawn into, with the camera's sample count.
    terracull::GlName depth = 0;
    terracull::GlName shadowMaps = 0;  ///< An array, with a layer for each cascade.
};

class Renderer {
public:
    /// Both must outlive it. The terrain is made from terrainDescFor().
    Renderer(terracull::Terrain& terrain, const BlockTable& blocks, RendererDesc desc = {});
    ~Renderer();

    /// Throws std::invalid_argument past kMaxLights, or for a light that is not finite or has no radius.
    void setLights(std::span<const PointLight> lights);

    /// Culls and draws one frame. A strategy keeps its own history, so several can take turns with one Renderer.
    /// Throws std::invalid_argument for a size or sample count that the driver lacks, and what the strategy throws.
    void render(Strategy& strategy, const CameraDesc& camera, const RenderSettings& settings = {},
                const StageHook& hook = {});
    /// Culls for `frozen`, and draws what was kept, and the frozen camera's outline, as `observer` sees them.
    void renderFrozen(Strategy& strategy, const CameraDesc& frozen, const CameraDesc& observer,
                      const RenderSettings& settings = {}, const StageHook& hook = {});
    /// Replaces the picture with a level (0 to 7) of the strategy's depth pyramid. False if it has none.
    bool showPyramid(Strategy& strategy, int level);

    // These three throw std::logic_error before the first frame.

    /// Stretches the picture over a framebuffer that has one sample; 0 is the window's. Leaves it bound.
    void present(terracull::GlName framebuffer, int width, int height) const;
    /// The picture as RGB bytes, top row first. Waits for the GPU.
    [[nodiscard]] std::vector<std::uint8_t> readColour() const;
    /// Each pixel's distance along the view axis to solid or cutout terrain, 0 where there is none; under MSAA, that of
    /// sample 0. Bottom row first, as in a PFM file. Needs RenderSettings::keepDepth. Waits for the GPU.
    [[nodiscard]] std::vector<float> readDepth();

    [[nodiscard]] FrameTextures textures() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace viewer
