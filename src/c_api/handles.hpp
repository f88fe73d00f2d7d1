// The objects behind the handles that several files share, and the inputs that they read alike.
#pragma once

#include "c_api/convert.hpp"

#include <terracull/terrain.hpp>

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

struct TcCuller {
    void standFor(terracull::TerrainCuller& real) {
        culler = &real;
        for (const auto& [name, text] : real.driver().workarounds) workarounds.push_back({name.c_str(), text.c_str()});
        for (const auto& [name, text] : real.driver().faults) faults.push_back({name.c_str(), text.c_str()});
    }

    std::optional<terracull::TerrainCuller> owned;  ///< Empty for a store's.
    terracull::TerrainCuller* culler = nullptr;
    std::string drawDataGlsl;
    std::vector<TcDriverNote> workarounds;
    std::vector<TcDriverNote> faults;
};

struct TcTerrain {
    explicit TcTerrain(const terracull::TerrainDesc& desc) : terrain(desc), vertexGlsl(terrain.vertexGlsl()) {
        culler.standFor(terrain.culler());
    }

    terracull::Terrain terrain;
    std::string vertexGlsl;
    TcCuller culler;
    std::shared_ptr<void> lifetime = std::make_shared<char>();  ///< Tells its streamers when it is gone.
};

/// The vectors hold what was handed to or from C, and keep their capacity so that a steady frame allocates nothing.
struct TcView {
    terracull::View view;
    std::vector<terracull::WorldBox> boxes = {};
    std::vector<std::uint8_t> boxesVisible = {};
    std::vector<TcSeenSection> sectionsSeen = {};
    std::vector<TcSectionPos> wanted = {};
    std::array<terracull::PassStats, terracull::kMaxPasses> passStats = {};
};

struct TcPalette {
    std::vector<terracull::Material> materials;
    std::vector<terracull::Shape> shapes;
};

struct TcMesh {
    terracull::SectionMesh mesh;
};

namespace terracull::c_api {

inline TerrainCuller& cullerOf(const TcCuller* culler) {
    return *need(culler, "culler").culler;
}

inline Phase phaseOf(TcPhase phase) {
    return checkedEnum(phase, Phase::Both, "phase");
}

inline glm::ivec3 readBlock(const std::int32_t* block, const char* name) {
    if (!block) failNull(name);
    return {block[0], block[1], block[2]};
}

/// The body of a store's Commit function.
void commitStore(auto& store, std::size_t uploadBytes, TcCommitResult* outResult) {
    TcCommitResult unwanted{.structSize = sizeof unwanted};
    const Output out(outResult ? outResult : &unwanted, "outResult");
    const CommitResult result = store.commit(uploadBytes);
    out.write({.sections = result.sections, .bytes = result.bytes, .batchesLeft = result.batchesLeft});
}

GlLoader loaderOf(TcGlLoader loadGl, void* user);
/// A `loadGl` takes the place of the desc's own.
CullerDesc readCullerDesc(const TcCullerDesc* desc, TcGetProcAddress loadGl = nullptr);
DepthSource readDepthSource(const TcDepthSource* depth);
ViewSettings readSettingsOrDefaults(const TcViewSettings* settings);
IndirectCommands readCommands(const TcIndirectCommands* commands);
std::vector<Shape> readShapes(const TcShape* shapes, std::size_t count);

using Indices = std::variant<std::monostate, std::span<const std::uint16_t>, std::span<const std::uint32_t>>;
Indices readIndices(const void* indices, std::size_t count, int indexBits);

}  // namespace terracull::c_api
