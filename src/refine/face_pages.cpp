#include "refine/face_pages.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

using layout::kFacesPerCluster;

constexpr std::size_t kMaxPages = std::size_t{1} << (32 - layout::kPageShift);
// A vertex's number must fit a command's base vertex, and some drivers take no larger buffer.
constexpr std::size_t kMostVertexBytes = INT32_MAX;
// Growing by a fifth copies each vertex five times over. Until the pages hold this much, the room to avoid that is
// cheap.
constexpr std::size_t kDoublingBytes = std::size_t{32} << 20;

}  // namespace

std::uint32_t clusterFacingBits(const Posts& posts, std::uint32_t cluster) {
    std::uint32_t facings = 0;
    for (std::size_t facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t first = std::max(posts[facing], cluster * kFacesPerCluster);
        if (first < std::min(posts[facing + 1], (cluster + 1) * kFacesPerCluster)) facings |= 1U << facing;
    }
    return facings << layout::kClusterFacingsShift;
}

FacePages::Page::Page(const Device& gl, const Desc& desc)
    : clusterSpace(
          gl, {{"terracull faces", kFacesPerCluster * desc.faceBytes}, {"terracull clusters", sizeof(std::uint32_t)}}),
      vertexSpace(gl, {{"terracull vertices", desc.vertexUnitBytes}}) {}

FacePages::FacePages(const Device& gl, StagingRing& ring, const Desc& desc)
    : gl_(gl),
      ring_(ring),
      desc_(desc),
      sorted_(static_cast<std::uint32_t>(gl.driver.maxStorageBlockBytes / desc.sortedFaceBytes)) {
    const std::size_t least = std::max(kFacesPerCluster * desc.faceBytes, desc.vertexUnitBytes);
    if (desc.pageBytes < least)
        fail(ErrorCode::InvalidArgument, "pageBytes is ", desc.pageBytes, "; the least is ", least);
}

FacePages::Limits FacePages::limitsFor(std::size_t pageBytes) const {
    const std::size_t faces = std::min(pageBytes, gl_.driver.maxStorageBlockBytes) / desc_.faceBytes;
    const std::size_t vertexUnits =
        std::min(pageBytes, kMostVertexBytes) / std::max<std::size_t>(desc_.vertexUnitBytes, 1);
    return {static_cast<std::uint32_t>(faces / kFacesPerCluster), static_cast<std::uint32_t>(vertexUnits)};
}

bool FacePages::takeIn(Place& place, std::uint32_t clusters, std::uint32_t vertexUnits, const Limits& limits) {
    Page& page = pages_[place.page];
    const auto growth = [&](std::uint32_t mostUnits) {
        return Arena::Growth{mostUnits, desc_.budgetBytes, memory().reservedBytes, vertexUnits != 0 ? 2U : 1U};
    };
    if (vertexUnits != 0) {
        Arena::Growth ofVertices = growth(limits.vertexUnits);
        ofVertices.doubles = ofVertices.reservedBytes < kDoublingBytes;
        const auto vertices = page.vertexSpace.take(vertexUnits, ofVertices);
        if (!vertices) return false;
        place.vertices = *vertices;
    }
    Undo giveBack([&] {
        if (vertexUnits != 0) page.vertexSpace.giveBack(place.vertices);
    });
    const auto range = page.clusterSpace.take(clusters, growth(limits.clusters));
    if (!range) return false;
    giveBack.dismiss();
    place.clusters = *range;
    page.clustersByPass[indexOf(place.pass)] += clusters;
    return true;
}

FacePages::Place FacePages::take(Pass pass, std::size_t clusters, std::size_t vertexUnits) {
    const bool hasVertices = desc_.vertexUnitBytes != 0;
    const bool alone = hasVertices && pass == Pass::Sorted;
    const Limits limits = limitsFor(alone ? SIZE_MAX : desc_.pageBytes);
    const std::size_t clusterBytes = kFacesPerCluster * desc_.faceBytes;
    if (clusters > limits.clusters) {
        fail(ErrorCode::LimitExceeded, "one pass's faces need ", clusters * clusterBytes,
             " bytes together; a page holds ", limits.clusters * clusterBytes);
    }
    if (vertexUnits > limits.vertexUnits) {
        fail(ErrorCode::LimitExceeded, "a mesh has ", vertexUnits * desc_.vertexUnitBytes,
             " bytes of vertices; a page holds ", limits.vertexUnits * desc_.vertexUnitBytes);
    }

    // Free space in any page comes before growing one, and that before opening another.
    Place place{.pass = pass};
    for (const bool grows : {false, true}) {
        const std::size_t end = std::min(alone ? 1 : kMaxPages, grows ? kMaxPages : pages_.size());
        for (place.page = hasVertices && !alone ? 1 : 0; place.page < end; ++place.page) {
            while (pages_.size() <= place.page) pages_.emplace_back(gl_, desc_);
            if (takeIn(place, static_cast<std::uint32_t>(clusters), static_cast<std::uint32_t>(vertexUnits),
                       grows ? limits : Limits{})) {
                return place;
            }
        }
    }
    if (!alone) fail(ErrorCode::LimitExceeded, "all ", kMaxPages, " pages are full");
    fail(ErrorCode::LimitExceeded, "the sorted pass holds at most ", kMostVertexBytes, " bytes of vertices and ",
         limits.clusters * clusterBytes, " of other data");
}

// GL orders these copies after the draws that still read what was here, so freed space needs no fence.
void FacePages::fill(const Place& place, std::span<const std::byte> faces, std::span<const std::uint32_t> clusters,
                     std::span<const std::byte> vertices) {
    const Page& page = pages_[place.page];
    ring_.upload(page.faces().name(), place.firstFace() * desc_.faceBytes, faces);
    ring_.upload(page.clusters(), place.clusters.offset, clusters);
    ring_.upload(page.vertices().name(), place.vertices.offset * desc_.vertexUnitBytes, vertices);
}

void FacePages::remove(const Place& place) noexcept {
    Page& page = pages_[place.page];
    page.clustersByPass[indexOf(place.pass)] -= place.clusters.size;
    page.clusterSpace.giveBack(place.clusters);
    if (place.vertices.size != 0) page.vertexSpace.giveBack(place.vertices);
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
        addTo(total, page.clusterSpace.memory());
        addTo(total, page.vertexSpace.memory());
    }
    return total;
}

}  // namespace terracull::detail
