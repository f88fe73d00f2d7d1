#include "refine/face_pages.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

using layout::kFacesPerCluster;

constexpr std::size_t kClusterFaceBytes = kFacesPerCluster * FacePages::kFaceBytes;
constexpr std::size_t kClusterBytes = kClusterFaceBytes + sizeof(std::uint32_t);
constexpr std::uint32_t kLeastPageClusters = 2048;
constexpr std::size_t kMaxPages = std::size_t{1} << (32 - layout::kPageShift);

// Each page costs every frame its dispatches and draws, so pages are few and large. They grow by a fifth at a time
// so that little of one is ever unused.
std::uint32_t withRoomToGrow(std::uint32_t clusters) {
    return std::max(clusters + clusters / 5, kLeastPageClusters);
}

std::uint32_t facingsOfCluster(const Posts& posts, std::uint32_t cluster) {
    std::uint32_t facings = 0;
    for (std::size_t facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t first = std::max(posts[facing], cluster * kFacesPerCluster);
        if (first < std::min(posts[facing + 1], (cluster + 1) * kFacesPerCluster)) facings |= 1U << facing;
    }
    return facings;
}

}  // namespace

FacePages::FacePages(const Device& gl, StagingRing& ring, std::size_t pageBytes, std::size_t budgetBytes)
    : gl_(gl),
      ring_(ring),
      pageClusters_(
          static_cast<std::uint32_t>(std::min(pageBytes, gl.driver.maxStorageBlockBytes) / kClusterFaceBytes)),
      budgetBytes_(budgetBytes),
      sorted_(static_cast<std::uint32_t>(gl.driver.maxStorageBlockBytes / kFaceBytes)) {
    if (pageClusters_ == 0) {
        fail(ErrorCode::InvalidArgument, "pageBytes is ", pageBytes, "; the least is ", kClusterFaceBytes);
    }
}

void FacePages::resize(Page& page, std::uint32_t clusters) {
    Buffer faces = page.faces.resized(clusters * kClusterFaceBytes);
    page.clusters = page.clusters.resized(clusters * sizeof(std::uint32_t));
    page.faces = std::move(faces);
    page.allocator.resize(clusters);
}

std::uint32_t FacePages::makeRoom(std::uint32_t clusters) {
    if (clusters > pageClusters_) {
        fail(ErrorCode::LimitExceeded, "one layer of a section needs ", clusters * kClusterFaceBytes,
             " bytes; a page holds ", pageClusters_ * kClusterFaceBytes);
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
        fail(ErrorCode::BudgetExceeded, "pages would need ", otherBytes + needed * kClusterBytes,
             " bytes; the budget is ", budgetBytes_);
    }
    resize(page,
           static_cast<std::uint32_t>(std::min<std::size_t>({withRoomToGrow(needed), pageClusters_, affordable})));
    return static_cast<std::uint32_t>(index);
}

FacePages::Place FacePages::allocate(std::uint32_t clusters) {
    for (std::uint32_t page = 0;; ++page) {
        if (page == pages_.size()) page = makeRoom(clusters);
        RangeAllocator& allocator = pages_[page].allocator;
        Undo giveBack([&] {
            if (allocator.used() == 0) trim(pages_[page]);
        });
        const auto range = allocator.allocate(clusters);
        giveBack.dismiss();
        if (range) return {page, *range};
    }
}

FacePages::Place FacePages::add(Pass pass, std::span<const std::byte> faces, std::span<const std::uint32_t> boxes,
                                const Posts& posts) {
    clusterWords_.clear();
    for (std::uint32_t cluster = 0; cluster < boxes.size(); ++cluster) {
        clusterWords_.push_back(boxes[cluster] | facingsOfCluster(posts, cluster) << layout::kClusterFacingsShift);
    }
    Place place = allocate(static_cast<std::uint32_t>(boxes.size()));
    place.pass = pass;
    Page& page = pages_[place.page];
    page.clustersByPass[indexOf(pass)] += place.clusters.size;
    Undo undo([&] { remove(place); });
    // GL orders these copies after the draws that still read what was here, so freed space needs no fence.
    ring_.upload(page.faces.name(), place.firstFace() * kFaceBytes, faces);
    ring_.upload(page.clusters, place.clusters.offset, std::span<const std::uint32_t>(clusterWords_));
    undo.dismiss();
    return place;
}

void FacePages::remove(const Place& place) noexcept {
    Page& page = pages_[place.page];
    page.allocator.free(place.clusters);
    page.clustersByPass[indexOf(place.pass)] -= place.clusters.size;
    trim(page);
}

void FacePages::trim(Page& page) noexcept {
    const std::uint32_t enough = page.allocator.used() == 0 ? 0 : withRoomToGrow(page.allocator.end());
    if (2 * enough >= page.allocator.capacity()) return;
    try {
        resize(page, enough);
    } catch (...) {
        // Too large is still correct.
    }
}

RangeAllocator::Range FacePages::addSorted(std::uint32_t faces) {
    const auto range = sorted_.allocate(faces);
    if (!range) fail(ErrorCode::LimitExceeded, "the sorted pass holds at most ", sorted_.capacity(), " faces");
    return *range;
}

std::size_t FacePages::clusterCount(Pass pass) const {
    std::size_t total = 0;
    for (const Page& page : pages_) total += page.clustersByPass[indexOf(pass)];
    return total;
}

MemoryStats FacePages::memory() const {
    MemoryStats total;
    for (const Page& page : pages_) {
        total.liveBytes += page.allocator.used() * kClusterBytes;
        total.reservedBytes += page.allocator.capacity() * kClusterBytes;
    }
    return total;
}

}  // namespace terracull::detail
