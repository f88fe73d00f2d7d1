// One frame: the order of culling and drawing on each render path. See docs/render-paths.md.
#pragma once

#include "render/frame_inputs.hpp"
#include "render/frame_targets.hpp"
#include "render/terrain_painter.hpp"
#include "render/tunings.hpp"

namespace viewer {

/// The Renderer has filled `inputs`, and bound the shadow maps.
struct Frame {
    Strategy& strategy;
    const CameraDesc& camera;
    const CameraDesc* frozen;  ///< If there is one, culling is done for it and not for `camera`.
    const RenderSettings& settings;
    const StageHook& hook;
    const FrameBlock& block;
    const FrameInputs& inputs;
    const Tunings& tunings;
    FrameTargets& targets;
    ProgramCache& programs;
    LightLists& lights;
    GLuint emptyVertexArray;

    void drawForward() const;
    void drawDeferred() const;
    void drawTiled() const;

    void begin(Stage stage) const;
    /// The painter of the settings' shading. When that is Lit, it finds point lights as `lighting` says.
    [[nodiscard]] TerrainPainter painter(Features lighting) const;

private:
    void cullAndDrawOpaque(TerrainPainter opaque, GLuint framebuffer) const;
    void cullWithPrepass() const;
    /// Leaves its framebuffer bound.
    void clearScene() const;
    void addLightsOneByOne() const;
    void drawSkyAndSorted(const TerrainPainter& translucent) const;
    void drawOutline(const CameraDesc& other) const;
    void resolve() const;
    [[nodiscard]] bool lit() const { return settings.shading == Shading::Lit; }
    [[nodiscard]] Features litFeatures(Features lighting) const;
};

/// Whether the scene holds quad identities for a Verifier, and no picture is made.
constexpr bool drawsIdentities(Shading shading) {
    return shading == Shading::LayerOrder || shading == Shading::LayerSet;
}

/// Runs the bound program's fragment shader over the viewport.
void drawScreen(GLuint emptyVertexArray);

}  // namespace viewer
