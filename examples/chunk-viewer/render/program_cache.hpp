// The renderer's programs, each compiled when it is first used.
#pragma once

#include "render/program.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace viewer {

enum class Effect : std::uint8_t {
    // These draw terrain.
    Forward,
    Additive,
    GBuffer,
    Depth,
    Identity,
    Plain,
    // These do not.
    DeferredLighting,
    Sky,
    ToneMap,
    CopyDepth,
    Pyramid,
    Outline,
    BinLights,
    CompareFrames,
    CompareShadows,
};

/// Each is a preprocessor symbol of the shaders.
using Features = std::uint32_t;
inline constexpr Features kAlphaTest = 1U << 0;
inline constexpr Features kTranslucent = 1U << 1;
inline constexpr Features kShadows = 1U << 2;
inline constexpr Features kAllLights = 1U << 3;
inline constexpr Features kTiledLights = 1U << 4;
inline constexpr Features kMultisampled = 1U << 5;
inline constexpr Features kByPhase = 1U << 6;
inline constexpr Features kByCluster = 1U << 7;
inline constexpr Features kMeshVertices = 1U << 8;
inline constexpr Features kGameLook = 1U << 9;
inline constexpr Features kSway = 1U << 10;

constexpr Features sampleFeatures(int samples) {
    return samples > 1 ? kMultisampled : 0;
}

class ProgramCache {
public:
    /// `terrainGlsl` is Terrain::vertexGlsl(). Without it, only the effects that draw no terrain compile.
    /// Every program has the features of `scenery`.
    explicit ProgramCache(std::string terrainGlsl = {}, Features scenery = 0)
        : terrainGlsl_(std::move(terrainGlsl)), scenery_(scenery) {}

    void use(Effect effect, Features features = 0);

private:
    std::string terrainGlsl_;
    Features scenery_;
    std::map<std::pair<Effect, Features>, Program> programs_;
};

}  // namespace viewer
