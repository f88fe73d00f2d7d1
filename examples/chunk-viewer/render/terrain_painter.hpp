// Draws a strategy's passes with one effect.
#pragma once

#include "render/camera.hpp"
#include "render/program_cache.hpp"
#include "render/strategy.hpp"

namespace viewer {

/// Sets the viewport, clip control and depth test that `camera` stands for.
void useCamera(const CameraDesc& camera);
/// Clears the depth of the bound framebuffer to `camera`'s far plane. The viewer never clears one by name, since
/// Intel's Windows driver has been known to ignore that.
void clearDepth(const CameraDesc& camera);

struct TerrainPainter {
    ProgramCache& programs;
    Effect effect = Effect::Forward;
    Features features = 0;
    Features cutoutFeatures = kAlphaTest;
    /// See Tunings. A tile-based GPU would end its render pass.
    bool flushesBetweenPasses = false;

    /// Binds the program of a pass.
    void use(const Strategy& strategy, terracull::Pass pass) const;
    /// The solid pass, then the cutout one, whose discards would slow the depth test of anything drawn with them.
    void drawOpaque(Strategy& strategy, terracull::Phase phase) const;
    /// Blends over what is there, and writes no depth.
    void drawSorted(Strategy& strategy) const;
    /// The same geometry and alpha test, without colour.
    [[nodiscard]] TerrainPainter depthOnly() const { return {programs, Effect::Depth, 0, cutoutFeatures}; }

private:
    void draw(Strategy& strategy, terracull::Pass pass, terracull::Phase phase) const;
};

}  // namespace viewer
