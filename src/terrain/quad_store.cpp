#include "terrain/quad_store.hpp"

#include "common/fail.hpp"
#include "packing/layouts.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr std::size_t kClusterQuadBytes = kClusterQuads * sizeof(Quad);
constexpr std::size_t kClusterBytes = kClusterQuadBytes + sizeof(std::uint32_t);
constexpr std::uint32_t kLeastPageClusters = 2048;
constexpr std::size_t kMaxPages = std::size_t{1} << (32 - layout::kPageShift);
static_assert(kClusterQuads == layout::kQuadsPerCluster);

// Each page costs every frame its dispatches and draws, so pages are few and large. They grow by a fifth at a time
// so that little of one is ever unused.
std::uint32_t withRoomToGrow(std::uint32_t clusters) {
    return std::max(clusters + clusters / 5, kLeastPageClusters);
}

std::uint32_t facingsOfCluster(const Posts& posts, std::uint32_t cluster) {
    std::uint32_t facings = 0;
    for (std::size_t facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t first = std::max(posts[facing], cluster * kClusterQuads);
        if (first < std::min(posts[facing + 1], (cluster + 1) * kClusterQuads)) facings |= 1U << facing;
    }
    return facings;
}

}  // namespace

QuadStore::QuadStore(const Device& gl, StagingRing& ring, std::size_t pageBytes, std::size_t budgetBytes)
    : gl_(gl),
      ring_(ring),
      pageClusters_(static_cast<std::uint32_t>(std::min(pageBytes, gl.info.maxStorageBlockBytes) / kClusterQuadBytes)),
      budgetBytes_(budgetBytes) {
    if (pageClusters_ == 0) {
        fail(ErrorCode::InvalidArgument, "TerrainDesc::pageBytes is ", pageBytes, "; the least is ", kClusterQuadBytes);
    }
}

void QuadStore::resize(Page& page, std::uint32_t clusters) const {
    Buffer quads = page.quads.resized(clusters * kClusterQuadBytes);
    page.clusterBoxes = page.clusterBoxes.resized(clusters * sizeof(std::uint32_t));
    page.quads = std::move(quads);
    page.allocator.resize(clusters);
}

std::uint32_t QuadStore::makeRoom(std::uint32_t clusters) {
    if (clusters > pageClusters_) {
        fail(ErrorCode::LimitExceeded, "one layer of a section needs ", clusters * kClusterQuadBytes,
             " bytes; a page holds ", pageClusters_ * kClusterQuadBytes);
    }
    const auto canHold = [&](const Page& page) { return page.allocator.end() + clusters <= pageClusters_; };
    const auto index = static_cast<std::size_t>(std::ranges::find_if(pages_, canHold) - pages_.begin());
    if (index == kMaxPages) fail(ErrorCode::LimitExceeded, "all ", kMaxPages, " pages are full");
    if (index == pages_.size()) pages_.emplace_back(gl_);

    Page& page = pages_[index];
    const std::uint32_t needed = page.allocator.end() + clusters;
    const std::size_t otherBytes = memory().reservedBytes - page.allocator.capacity() * kClusterBytes;
    const std::size_t affordable = (budgetBytes_ - otherBytes) / kClusterBytes;
    if (needed > affordable) {
        fail(ErrorCode::BudgetExceeded, "quad pages would need ", otherBytes + needed * kClusterBytes,
             " bytes; the budget is ", budgetBytes_);
    }
    resize(page,
           static_cast<std::uint32_t>(std::min<std::size_t>({withRoomToGrow(needed), pageClusters_, affordable})));
    return static_cast<std::uint32_t>(index);
}

QuadStore::Place QuadStore::allocate(std::uint32_t clusters) {
    for (std::uint32_t page = 0;; ++page) {
        if (page == pages_.size()) page = makeRoom(clusters);
        if (const auto range = pages_[page].allocator.allocate(clusters)) return {page, *range};
    }
}

QuadStore::Place QuadStore::add(Layer layer, const SectionMesh::LayerMesh& mesh) {
    clusterWords_.clear();
    for (std::uint32_t cluster = 0; cluster < mesh.clusters.size(); ++cluster) {
        clusterWords_.push_back(mesh.clusters[cluster] | facingsOfCluster(mesh.posts, cluster)
                                                             << layout::kClusterFacingsShift);
    }
    Place place = allocate(static_cast<std::uint32_t>(mesh.clusters.size()));
    place.layer = layer;
    Page& page = pages_[place.page];
    page.clustersByLayer[static_cast<std::size_t>(layer)] += place.clusters.size;
    // GL orders these copies after the draws that still read what was here, so freed space needs no fence.
    ring_.upload(page.quads, place.firstQuad(), std::span(mesh.quads));
    ring_.upload(page.clusterBoxes, place.clusters.offset, std::span<const std::uint32_t>(clusterWords_));
    return place;
}

void QuadStore::remove(const Place& place) {
    Page& page = pages_[place.page];
    page.allocator.free(place.clusters);
    page.clustersByLayer[static_cast<std::size_t>(place.layer)] -= place.clusters.size;
    const std::uint32_t enough = withRoomToGrow(page.allocator.end());
    if (page.allocator.used() == 0) {
        page = Page(gl_);
    } else if (2 * enough < page.allocator.capacity()) {
        try {
            resize(page, enough);
        } catch (const Error&) {
            // Too large is still correct.
        }
    }
}

std::size_t QuadStore::clusterCount(Layer layer) const {
    std::size_t total = 0;
    for (const Page& page : pages_) total += page.clustersByLayer[static_cast<std::size_t>(layer)];
    return total;
}

MemoryStats QuadStore::memory() const {
    MemoryStats total;
    for (const Page& page : pages_) {
        total.liveBytes += page.allocator.used() * kClusterBytes;
        total.reservedBytes += page.allocator.capacity() * kClusterBytes;
    }
    return total;
}

}  // namespace terracull::detail
