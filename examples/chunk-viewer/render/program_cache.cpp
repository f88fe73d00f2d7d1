#include "render/program_cache.hpp"

#include <array>

namespace viewer {
namespace {

ProgramDesc filesOf(Effect effect) {
    switch (effect) {
        case Effect::Forward: return {"terrain.vert", "forward.frag"};
        case Effect::Additive: return {"terrain.vert", "additive.frag"};
        case Effect::GBuffer: return {"terrain.vert", "gbuffer.frag"};
        case Effect::Depth: return {"terrain.vert", "depth.frag"};
        case Effect::Identity: return {"terrain.vert", "identity.frag"};
        case Effect::Plain: return {"plain.vert", "plain.frag"};
        case Effect::DeferredLighting: return {"screen.vert", "deferred.frag"};
        case Effect::Sky: return {"screen.vert", "sky.frag"};
        case Effect::ToneMap: return {"screen.vert", "tone_map.frag"};
        case Effect::CopyDepth: return {"screen.vert", "copy_depth.frag"};
        case Effect::Pyramid: return {"screen.vert", "pyramid.frag"};
        case Effect::Outline: return {"outline.vert", "plain.frag"};
        case Effect::BinLights: return {.compute = "bin_lights.comp"};
        case Effect::CompareFrames: return {.compute = "compare_frames.comp"};
        case Effect::CompareShadows: return {.compute = "compare_shadows.comp"};
    }
    return {};
}

std::string definesOf(Features features) {
    constexpr std::array<std::pair<Features, std::string_view>, 11> kSymbols{{{kAlphaTest, "ALPHA_TEST"},
                                                                              {kTranslucent, "TRANSLUCENT"},
                                                                              {kShadows, "SHADOWS"},
                                                                              {kAllLights, "ALL_LIGHTS"},
                                                                              {kTiledLights, "TILED_LIGHTS"},
                                                                              {kMultisampled, "MULTISAMPLED"},
                                                                              {kByPhase, "BY_PHASE"},
                                                                              {kByCluster, "BY_CLUSTER"},
                                                                              {kMeshVertices, "MESH_VERTICES"},
                                                                              {kGameLook, "GAME_LOOK"},
                                                                              {kSway, "SWAY"}}};
    std::string defines;
    for (const auto& [feature, symbol] : kSymbols) {
        if ((features & feature) != 0) defines.append("#define ").append(symbol).append("\n");
    }
    return defines;
}

}  // namespace

void ProgramCache::use(Effect effect, Features features) {
    Program& program = programs_[{effect, features}];
    if (!program) {
        const std::string defines = definesOf(features | scenery_);
        ProgramDesc desc = filesOf(effect);
        desc.defines = defines;
        if (effect <= Effect::Plain && (features & kMeshVertices) == 0) desc.vertexPreamble = terrainGlsl_;
        program = makeProgram(desc);
    }
    glUseProgram(program.name());
}

}  // namespace viewer
