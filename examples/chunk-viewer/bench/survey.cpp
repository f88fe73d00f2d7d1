#include "bench/survey.hpp"

#include <glm/common.hpp>

namespace viewer {
namespace {

using terracull::Bounds;
using terracull::kSectionSize;
constexpr Bounds kNoBounds{glm::vec3(1e9F), glm::vec3(-1e9F)};

void include(Bounds& bounds, const Bounds& other, const glm::vec3& offset = glm::vec3(0.0F)) {
    bounds = {glm::min(bounds.min, other.min + offset), glm::max(bounds.max, other.max + offset)};
}

}  // namespace

bool isBaseline(std::string_view strategy) {
    return strategy.starts_with("cpu-") || strategy.starts_with("gpu-");
}

Survey::Survey(const MeshWorld& meshWorld, const VertexBuffers& vertexBuffers, const SectionBox& loaded,
               std::span<const Found> found)
    : world(meshWorld),
      buffers(vertexBuffers),
      first(loaded.min - meshWorld.origin / kSectionSize),
      size(glm::max(loaded.max - loaded.min + 1, 0)),
      cells(static_cast<std::size_t>(size.x) * size.y * size.z) {
    for (const auto& [pos, connectivity, solid] : found) {
        cells[indexOf(pos - loaded.min)] = {.solid = static_cast<std::uint32_t>(solids.size()),
                                            .connectivity = connectivity};
        solids.push_back(solid);
    }

    std::vector<std::vector<Range>> rangesByCell(cells.size());
    for (const MeshPass& pass : kMeshPasses) {
        for (const VertexBuffers::Page& page : buffers.pagesOf(pass.pass)) {
            for (const VertexBuffers::Range& stored : page.ranges) {
                Range range{stored.bounds, stored.posts, static_cast<std::uint32_t>(batches.size())};
                for (std::uint32_t& post : range.posts) post += stored.base;
                rangesByCell[indexOf(stored.section->origin / kSectionSize - first)].push_back(range);
            }
            batches.push_back({pass.pass, page.vertices.name()});
        }
    }
    for (int z = 0; z < size.z; z += kRegionSections.z) {
        for (int x = 0; x < size.x; x += kRegionSections.x) {
            for (int y = 0; y < size.y; y += kRegionSections.y) addRegion({x, y, z}, rangesByCell);
        }
    }
}

void Survey::addRegion(const glm::ivec3& corner, const std::vector<std::vector<Range>>& rangesByCell) {
    Region region{(first + corner) * kSectionSize, kNoBounds, static_cast<std::uint32_t>(meshes.size())};
    const glm::ivec3 extent = glm::min(kRegionSections, size - corner);
    for (int i = 0; i < extent.x * extent.y * extent.z; ++i) {
        const glm::ivec3 place = corner + glm::ivec3(i / extent.y % extent.x, i % extent.y, i / extent.y / extent.x);
        Mesh mesh{(first + place) * kSectionSize, kNoBounds, static_cast<std::uint32_t>(ranges.size())};
        for (const Range& range : rangesByCell[indexOf(place)]) {
            ranges.push_back(range);
            include(mesh.bounds, range.bounds);
        }
        mesh.endRange = static_cast<std::uint32_t>(ranges.size());
        if (mesh.endRange == mesh.firstRange) continue;
        cells[indexOf(place)].mesh = static_cast<std::uint32_t>(meshes.size());
        meshes.push_back(mesh);
        include(region.bounds, mesh.bounds, mesh.origin - region.origin);
    }
    region.endMesh = static_cast<std::uint32_t>(meshes.size());
    if (region.endMesh > region.firstMesh) regions.push_back(region);
}

}  // namespace viewer
