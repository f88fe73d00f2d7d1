// What an engine without terracull would keep about its loaded sections: a grid, regions and each mesh's ranges.
#pragma once

#include "bench/connectivity.hpp"
#include "scene/scene.hpp"

#include <vector>

namespace viewer {

/// Whether `strategy` is one of those that need a Survey.
bool isBaseline(std::string_view strategy);

class Survey {
public:
    static constexpr std::uint32_t kNoMesh = UINT32_MAX;
    static constexpr glm::ivec3 kRegionSections{8, 4, 8};

    struct Cell {
        std::uint32_t mesh = kNoMesh;
        Connectivity connectivity = kOpenAir;
    };

    struct Mesh {
        glm::ivec3 origin{0};      ///< In blocks.
        terracull::Bounds bounds;  ///< Over all passes, from the origin.
        std::uint32_t passes = 0;  ///< A bit for each that has a range.
        std::array<terracull::QuadRange, terracull::kLayerCount> ranges;
    };

    struct Region {
        glm::ivec3 origin{0};
        terracull::Bounds bounds;
        std::uint32_t firstMesh = 0;
        std::uint32_t endMesh = 0;
    };

    /// Loads the scene, with `observer` as Scene::load()'s. It stays empty unless the scene's options name a baseline.
    explicit Survey(Scene& scene, const SectionObserver& observer = {});

    /// `place` counts sections from box.min.
    [[nodiscard]] std::size_t indexOf(const glm::ivec3& place) const {
        return (static_cast<std::size_t>(place.z) * size.x + place.x) * size.y + place.y;
    }

    SectionBox box;
    glm::ivec3 size{0};
    std::vector<Cell> cells;
    std::vector<Mesh> meshes;  ///< Region by region.
    std::vector<Region> regions;
    std::uint32_t pages = 0;

private:
    void addRegion(const terracull::Terrain& terrain, const glm::ivec3& first);
};

}  // namespace viewer
