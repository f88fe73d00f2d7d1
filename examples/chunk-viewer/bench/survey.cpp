#include "bench/survey.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <mutex>

namespace viewer {
namespace {

using terracull::Bounds;
constexpr Bounds kNoBounds{glm::vec3(1e9F), glm::vec3(-1e9F)};

void include(Bounds& bounds, const Bounds& other, const glm::vec3& offset = glm::vec3(0.0F)) {
    bounds = {glm::min(bounds.min, other.min + offset), glm::max(bounds.max, other.max + offset)};
}

}  // namespace

bool isBaseline(std::string_view strategy) {
    return strategy.starts_with("cpu-") || strategy.starts_with("gpu-");
}

Survey::Survey(Scene& scene, const SectionObserver& observer) {
    const std::vector<std::string>& strategies = scene.options().strategies;
    if (std::ranges::none_of(strategies, isBaseline)) {
        scene.load(observer);
        return;
    }
    const bool searches = std::ranges::count(strategies, "cpu-graph") > 0;
    std::mutex mutex;
    std::vector<std::pair<glm::ivec3, Connectivity>> found;
    box = scene.load([&](const terracull::SectionPos& pos, const terracull::SectionCells* blocks, const auto& mesh) {
        if (observer) observer(pos, blocks, mesh);
        if (!searches || blocks == nullptr) return;
        const Connectivity connectivity = findConnectivity(*blocks, scene.world().blocks().palette());
        const std::scoped_lock lock(mutex);
        found.emplace_back(glm::ivec3(pos.x, pos.y, pos.z), connectivity);
    });

    size = glm::max(box.max - box.min + 1, 0);
    cells.resize(static_cast<std::size_t>(size.x) * size.y * size.z);
    for (const auto& [pos, connectivity] : found) cells[indexOf(pos - box.min)].connectivity = connectivity;
    for (int z = 0; z < size.z; z += kRegionSections.z) {
        for (int x = 0; x < size.x; x += kRegionSections.x) {
            for (int y = 0; y < size.y; y += kRegionSections.y) addRegion(scene.terrain(), {x, y, z});
        }
    }
}

void Survey::addRegion(const terracull::Terrain& terrain, const glm::ivec3& first) {
    Region region{(box.min + first) * terracull::kSectionSize, kNoBounds, static_cast<std::uint32_t>(meshes.size())};
    const glm::ivec3 extent = glm::min(kRegionSections, size - first);
    for (int i = 0; i < extent.x * extent.y * extent.z; ++i) {
        const glm::ivec3 place = first + glm::ivec3(i / extent.y % extent.x, i % extent.y, i / extent.y / extent.x);
        const glm::ivec3 pos = box.min + place;
        Mesh mesh{pos * terracull::kSectionSize, kNoBounds};
        for (std::uint32_t pass = 0; pass < terracull::kLayerCount; ++pass) {
            const auto range = terrain.locate({pos.x, pos.y, pos.z}, static_cast<terracull::Pass>(pass));
            if (!range) continue;
            mesh.passes |= 1U << pass;
            mesh.ranges[pass] = *range;
            include(mesh.bounds, range->bounds);
            pages = std::max(pages, range->page + 1);
        }
        if (mesh.passes == 0) continue;
        cells[indexOf(place)].mesh = static_cast<std::uint32_t>(meshes.size());
        meshes.push_back(mesh);
        include(region.bounds, mesh.bounds, mesh.origin - region.origin);
    }
    region.endMesh = static_cast<std::uint32_t>(meshes.size());
    if (region.endMesh > region.firstMesh) regions.push_back(region);
}

}  // namespace viewer
