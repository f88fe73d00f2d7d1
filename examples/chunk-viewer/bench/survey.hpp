// What an engine without terracull would keep about its loaded sections: a grid, regions and each mesh's ranges.
#pragma once

#include "bench/connectivity.hpp"
#include "mesh/vertex_buffers.hpp"
#include "scene/scene.hpp"

#include <vector>

namespace viewer {

/// Whether `strategy` is one of those that need a Survey.
bool isBaseline(std::string_view strategy);

/// Its positions count from MeshWorld::origin, as the vertices do.
class Survey {
public:
    static constexpr std::uint32_t kNoMesh = UINT32_MAX;
    static constexpr glm::ivec3 kRegionSections{8, 4, 8};

    /// Of a section that is not open air.
    struct Found {
        glm::ivec3 pos;  ///< In sections from the world's zero.
        Connectivity connectivity;
        SolidCells solid;
    };

    struct Cell {
        std::uint32_t mesh = kNoMesh;
        std::uint32_t solid = 0;  ///< In `solids`.
        Connectivity connectivity = kOpenAir;
    };

    /// One page of one pass, which one multi-draw serves.
    struct Batch {
        terracull::Pass pass;
        GLuint vertices;
    };

    /// A section's faces in one pass.
    struct Range {
        terracull::Bounds bounds;  ///< From the section's origin.
        terracull::Posts posts;    ///< In vertices from the start of its page.
        std::uint32_t batch;
    };

    struct Mesh {
        glm::ivec3 origin{0};      ///< In blocks.
        terracull::Bounds bounds;  ///< Over all passes, from the origin.
        std::uint32_t firstRange = 0;
        std::uint32_t endRange = 0;
    };

    struct Region {
        glm::ivec3 origin{0};
        terracull::Bounds bounds;
        std::uint32_t firstMesh = 0;
        std::uint32_t endMesh = 0;
    };

    /// The first two must outlive it. `loaded` is what Scene::load() returned.
    Survey(const MeshWorld& meshWorld, const VertexBuffers& vertexBuffers, const SectionBox& loaded,
           std::span<const Found> found);

    /// `place` counts sections from `first`.
    [[nodiscard]] std::size_t indexOf(const glm::ivec3& place) const {
        return (static_cast<std::size_t>(place.z) * size.x + place.x) * size.y + place.y;
    }
    [[nodiscard]] std::span<const Range> rangesOf(const Mesh& mesh) const {
        return std::span(ranges).subspan(mesh.firstRange, mesh.endRange - mesh.firstRange);
    }

    const MeshWorld& world;
    const VertexBuffers& buffers;
    glm::ivec3 first;  ///< The grid's lowest section.
    glm::ivec3 size;
    std::vector<Cell> cells;
    std::vector<SolidCells> solids{1};  ///< The first is open air.
    std::vector<Batch> batches;
    std::vector<Range> ranges;  ///< Mesh by mesh.
    std::vector<Mesh> meshes;   ///< Region by region.
    std::vector<Region> regions;

private:
    void addRegion(const glm::ivec3& corner, const std::vector<std::vector<Range>>& rangesByCell);
};

}  // namespace viewer
