// What the user can change in the window, and what is shown back.
#pragma once

#include "app/memory_use.hpp"
#include "render/render_settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <string>

namespace viewer {

/// The other strategies index a world that is loaded once, so a streaming one has these alone.
inline constexpr std::array<const char*, 3> kLiveStrategies{"off", "sections", "full"};
inline constexpr std::array<const char*, 3> kPathNames{"forward", "deferred", "tiled"};
inline constexpr std::array<const char*, 4> kShadingNames{"textured", "plain", "phase", "cluster"};
inline constexpr std::array<const char*, 6> kPlaceableBlocks{"stone", "oak_planks", "bricks",
                                                             "glass", "glowstone",  "oak_leaves"};
inline constexpr int kPyramidLevels = 8;

/// What the panel and the keys change. The first four are indices into the tables above.
struct Switches {
    int strategy = 0;
    int path = 0;
    int shading = 0;
    int block = 0;
    bool shadows = false;
    bool savedLight = true;
    bool frozen = false;
    bool pyramid = false;
    int pyramidLevel = 2;
    float lodPixels = 0.0F;  ///< 0 if the terrain has no levels.
    bool panel = true;
    bool help = false;
    bool screenshot = false;  ///< Cleared when it has been taken.
};

struct Readings {
    std::array<float, 120> frameMs{};  ///< Oldest first.
    terracull::TerrainStats terrain;
    std::array<terracull::PassStats, terracull::kLayerCount> passes{};
    MemoryUse memory;
    std::size_t pendingLoads = 0;
    glm::dvec3 eye{0.0};
    bool aiming = false;
    std::string message;  ///< The outcome of the last thing that the user did.
};

}  // namespace viewer
