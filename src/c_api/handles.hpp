// The objects behind the handles that several files share, and the inputs that they read alike.
#pragma once

#include "c_api/convert.hpp"

#include <terracull/culler.hpp>
#include <terracull/mesh.hpp>

#include <optional>
#include <string>
#include <vector>

struct TcCuller {
    void standFor(terracull::TerrainCuller& real) {
        culler = &real;
        for (const auto& [name, text] : real.driver().workarounds) workarounds.push_back({name.c_str(), text.c_str()});
        for (const auto& [name, text] : real.driver().faults) faults.push_back({name.c_str(), text.c_str()});
    }

    std::optional<terracull::TerrainCuller> owned;  ///< Empty for a terrain's.
    terracull::TerrainCuller* culler = nullptr;
    std::string drawDataGlsl;
    std::vector<TcDriverNote> workarounds;
    std::vector<TcDriverNote> faults;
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

GlLoader loaderOf(TcGlLoader loadGl, void* user);
CullerDesc readCullerDesc(const TcCullerDesc* desc);
DepthSource readDepthSource(const TcDepthSource* depth);
ViewSettings readSettingsOrDefaults(const TcViewSettings* settings);
IndirectCommands readCommands(const TcIndirectCommands* commands);

}  // namespace terracull::c_api
