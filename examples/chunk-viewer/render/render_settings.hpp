// What a Renderer can be asked to draw, and the stages that it reports.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string_view>

namespace viewer {

/// See docs/render-paths.md.
enum class RenderPath { Forward, Deferred, Tiled };

/// All but Lit ignore lights and fog, and draw the deferred path as the forward one, whose culling is the same.
enum class Shading {
    Lit,         ///< Textures, sun, sky, fog and point lights.
    Plain,       ///< Block colour, face light, ambient occlusion and the alpha test. For benchmarks.
    ByPhase,     ///< Early green, late red, sorted blue.
    ByCluster,   ///< A colour for each cluster.
    LayerOrder,  ///< For Verifier: the opaque quad that owns each sample, and a hash of the translucent ones in order.
    LayerSet,    ///< The same, with a hash that ignores their order.
};

struct RenderSettings {
    RenderPath path = RenderPath::Forward;
    Shading shading = Shading::Lit;
    bool additiveLights = false;  ///< Forward only: one more pass over the same commands for each light.
    bool shadows = false;
    int shadowMapTexels = 2048;
    float shadowBlocks = 256.0F;  ///< How far from the eye shadows reach.
    /// Terrain has faded into the sky at this horizontal distance from the eye. 0 turns fog off.
    float fogBlocks = 0.0F;
    bool underwater = false;   ///< The eye is in water.
    double timeSeconds = 0.0;  ///< Moves waves, clouds and plants.
    bool keepDepth = false;    ///< For Renderer::readDepth(). Otherwise the tiled path throws depth away.
    bool savedLight = true;    ///< False lights caves as the open air. Scenery::Plain has no light to leave out.
};

/// A frame passes through each stage at most once, in an order that depends on its path, and ends with Done.
/// In the tiled path EarlyDraw is the depth prepass and LateDraw draws both phases.
enum class Stage { Shadows, Clear, EarlyCull, EarlyDraw, LateCull, LateDraw, Lighting, SortedDraw, Resolve, Done };

/// Of the stages before Done.
inline constexpr std::size_t kStageCount = static_cast<std::size_t>(Stage::Done);
inline constexpr std::array<std::string_view, kStageCount> kStageNames{
    "shadows", "clear", "early_cull", "early_draw", "late_cull", "late_draw", "lighting", "sorted_draw", "resolve"};

/// Called as each stage begins, which is when the one before it ends.
using StageHook = std::function<void(Stage)>;

}  // namespace viewer
