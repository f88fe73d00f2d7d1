#include "refine/face_pages.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"
#include "gl/error_watch.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

using layout::kFacesPerCluster;

// A vertex's number must fit a command's base vertex, and some drivers take no larger buffer.
constexpr std::size_t kMostVertexBytes = INT32_MAX;
// Waiting costs a copy on the CPU, which is worth more than the calls that it saves for so much.
constexpr std::size_t kUploadedAtOnceBytes = std::size_t{128} << 10;
constexpr std::size_t kMostWaitingBytes = std::size_t{8} << 20;
// Places are packed in lots of about this size, which is all the memory that packing takes.
constexpr std::size_t kPackedAtOnceBytes = std::size_t{256} << 10;

std::uint32_t endOf(const RangeAllocator::Range& range) {
    return range.offset + range.size;
}

/// The run of places that costs least to slide together, for a hole of `units` after it. Empty if pins allow none.
std::span<Place* const> cheapestRun(std::span<Place* const> places, std::size_t space, std::uint32_t capacity,
                                    std::uint32_t units) {
    const auto holeBefore = [&](std::size_t i) {
        return (i == places.size() ? capacity : places[i]->ranges[space].offset) -
               (i == 0 ? 0 : endOf(places[i - 1]->ranges[space]));
    };
    std::span<Place* const> best;
    std::size_t leastCost = SIZE_MAX;
    std::size_t cost = 0;
    std::size_t gained = holeBefore(0);
    for (std::size_t first = 0, end = 1; end <= places.size(); ++end) {
        cost += places[end - 1]->ranges[space].size;
        gained += holeBefore(end);
        while (first < end && (places[end - 1]->pinned || gained - holeBefore(first) >= units)) {
            gained -= holeBefore(first);
            cost -= places[first++]->ranges[space].size;
        }
        if (gained < units || cost >= leastCost) continue;
        best = places.subspan(first, end - first);
        leastCost = cost;
    }
    return best;
}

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
    : spaces{Arena(gl, {{"terracull faces", kFacesPerCluster * desc.faceBytes},
                        {"terracull clusters", sizeof(std::uint32_t)}}),
             Arena(gl, {{"terracull vertices", desc.vertexUnitBytes}})} {}

MemoryStats FacePages::Page::memory() const {
    MemoryStats total = spaces[kClusters].memory();
    addTo(total, spaces[kVertices].memory());
    return total;
}

FacePages::FacePages(const Device& gl, Uploader& uploader, const Desc& desc)
    : gl_(gl),
      uploader_(uploader),
      desc_(desc),
      sorted_(static_cast<std::uint32_t>(gl.driver.maxStorageBlockBytes / desc.sortedFaceBytes)) {
    const std::size_t least = std::max(kFacesPerCluster * desc.faceBytes, desc.vertexUnitBytes);
    if (desc.pageBytes < least)
        fail(ErrorCode::InvalidArgument, "pageBytes is ", desc.pageBytes, "; the least is ", least);
}

Units FacePages::limitsFor(Pass pass) const {
    const std::size_t pageBytes = isApart(pass) ? SIZE_MAX : desc_.pageBytes;
    const std::size_t faces = std::min(pageBytes, gl_.driver.maxStorageBlockBytes) / desc_.faceBytes;
    const std::size_t vertexUnits = hasVertices() ? std::min(pageBytes, kMostVertexBytes) / desc_.vertexUnitBytes : 0;
    return {static_cast<std::uint32_t>(faces / kFacesPerCluster), static_cast<std::uint32_t>(vertexUnits)};
}

std::size_t FacePages::bytesOf(const Units& units) const {
    return units[kClusters] * (kFacesPerCluster * desc_.faceBytes + sizeof(std::uint32_t)) +
           units[kVertices] * desc_.vertexUnitBytes;
}

Place* FacePages::take(std::uint32_t index, const Need& need) {
    Page& page = pages_[index];
    if (unusedPlaces_.empty()) {
        makeRoomFor(unusedPlaces_, places_.size() + 1);
        unusedPlaces_.push_back(&places_.emplace_back());
    }
    Place place{.page = index, .pass = need.pass};
    Undo giveBack([&] {
        if (place.ranges[kClusters].size != 0) page.spaces[kClusters].ranges.free(place.ranges[kClusters]);
    });
    for (const std::size_t space : kSpaces) {
        if (need.units[space] == 0) continue;
        const auto range = page.spaces[space].ranges.allocate(need.units[space]);
        if (!range) return nullptr;
        place.ranges[space] = *range;
    }
    giveBack.dismiss();
    for (const std::size_t space : kSpaces) unitsByPass_[indexOf(need.pass)][space] += need.units[space];
    page.clustersByPass[indexOf(need.pass)] += need.units[kClusters];
    Place* taken = unusedPlaces_.back();
    unusedPlaces_.pop_back();
    return &(*taken = place);
}

// GL orders uploads after the draws that still read what was here, so freed space needs no fence.
void FacePages::addPieces(Uploader& uploader, const Place& place, const FaceBytes& bytes) const {
    const Page& page = pages_[place.page];
    uploader.add(page.faces(), place.firstFace() * desc_.faceBytes, bytes[0]);
    uploader.add(page.clusters(), place.ranges[kClusters].offset * sizeof(std::uint32_t), bytes[1]);
    uploader.add(page.vertices(), place.ranges[kVertices].offset * desc_.vertexUnitBytes, bytes[2]);
}

void FacePages::addWaitingTo(Uploader& uploader) const {
    waiting.forEach([&](const Place& place, const FaceBytes& bytes) { addPieces(uploader, place, bytes); });
}

void FacePages::uploadNow(const Place& place, const FaceBytes& bytes) {
    const ErrorWatch errors(gl_);
    uploader_.begin();
    addPieces(uploader_, place, bytes);
    uploader_.send();
    errors.check("uploading faces");
}

void FacePages::uploadIfWaiting(Place& place) {
    if (waiting.has(place)) uploadNow(place, waiting.of(place));
    waiting.drop(place);
}

void FacePages::fill(Place& place, std::uint64_t key, std::span<const std::byte> faces,
                     std::span<const std::uint32_t> clusters, std::span<const std::byte> vertices) {
    if (waiting.bytes() > kMostWaitingBytes) {
        const ErrorWatch errors(gl_);
        uploader_.begin();
        addWaitingTo(uploader_);
        uploader_.send();
        errors.check("uploading faces");
        waiting.clear();
    }
    const FaceBytes bytes{faces, std::as_bytes(clusters), vertices};
    if (faces.size() + vertices.size() >= kUploadedAtOnceBytes) {
        uploadNow(place, bytes);
    } else {
        waiting.add(place, bytes, clusters.size() * kFacesPerCluster * desc_.faceBytes);
    }
    place.key = key;
    place.filled = true;
}

void FacePages::pin(Place& place) noexcept {
    if (!std::exchange(place.pinned, true)) ++pages_[place.page].pins;
}

void FacePages::retire(Place& place) noexcept {
    place.retired = true;
    retiredBytes_ += bytesOf(place.need().units);
}

void FacePages::remove(Place& place) noexcept {
    Page& page = pages_[place.page];
    page.clustersByPass[indexOf(place.pass)] -= place.ranges[kClusters].size;
    retiredBytes_ -= place.retired ? bytesOf(place.need().units) : 0;
    page.pins -= place.pinned ? 1 : 0;
    for (const std::size_t space : kSpaces) {
        unitsByPass_[indexOf(place.pass)][space] -= place.ranges[space].size;
        if (place.ranges[space].size != 0) page.spaces[space].ranges.free(place.ranges[space]);
    }
    waiting.drop(place);
    unusedPlaces_.push_back(&place);
    releaseIfEmpty(std::exchange(place, {}).page);
}

void FacePages::releaseIfEmpty(std::uint32_t index) noexcept {
    Page& page = pages_[index];
    try {
        for (Arena& space : page.spaces) {
            if (page.isEmpty()) space.resize(0);
        }
    } catch (...) {
        // Too large is still correct.
    }
}

void FacePages::resize(std::uint32_t index, const Units& units) {
    while (pages_.size() <= index) pages_.emplace_back(gl_, desc_);
    Page& page = pages_[index];
    Undo release([&] { releaseIfEmpty(index); });
    for (const std::size_t space : kSpaces) {
        if (units[space] != page.spaces[space].ranges.capacity()) page.spaces[space].resize(units[space]);
    }
    release.dismiss();
}

void FacePages::move(Place& place, Place& target, Tenant& tenant) {
    uploadIfWaiting(place);
    Place moved = place;
    moved.page = target.page;
    moved.ranges = target.ranges;
    if (place.filled) {
        const ErrorWatch errors(gl_);
        for (const std::size_t space : kSpaces) {
            pages_[place.page].spaces[space].copy(place.ranges[space], pages_[target.page].spaces[space],
                                                  target.ranges[space]);
        }
        errors.check("moving faces");
        tenant.follow(place, moved);
    }
    target.page = place.page;
    target.ranges = place.ranges;
    place = moved;
}

std::size_t FacePages::pack(std::uint32_t page, std::size_t space, std::uint32_t units, std::size_t mostBytes,
                            Tenant& tenant) {
    Arena& arena = pages_[page].spaces[space];
    const std::vector<Place*> places = placesIn(page, space);
    std::span<Place* const> run = cheapestRun(places, space, arena.ranges.capacity(), units);
    std::size_t copied = 0;
    std::vector<Place> before;
    std::vector<RangeAllocator::Range*> ranges;
    while (!run.empty()) {
        before.clear();
        ranges.clear();
        std::size_t bytes = 0;
        for (; ranges.size() < run.size() && bytes < kPackedAtOnceBytes;
             bytes += ranges.back()->size * arena.unitBytes()) {
            uploadIfWaiting(*run[ranges.size()]);
            before.push_back(*run[ranges.size()]);
            ranges.push_back(&run[ranges.size()]->ranges[space]);
        }
        if (copied + 2 * bytes > mostBytes) break;
        arena.pack(ranges, run.data() == places.data() ? 0 : endOf(run.data()[-1]->ranges[space]));
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i].filled) tenant.follow(before[i], *run[i]);
        }
        copied += 2 * bytes;
        run = run.subspan(ranges.size());
    }
    return copied;
}

std::vector<Place*> FacePages::placesIn(std::uint32_t page, std::size_t space) {
    std::vector<Place*> found;
    for (Place& place : places_) {
        if (place.page == page && place.ranges[space].size != 0) found.push_back(&place);
    }
    std::ranges::sort(found, {}, [&](const Place* place) { return place->ranges[space].offset; });
    return found;
}

RangeAllocator::Range FacePages::addSorted(std::uint32_t faces) {
    const auto range = sorted_.allocate(faces);
    if (!range) fail(ErrorCode::LimitExceeded, "the sorted pass holds at most ", sorted_.capacity(), " faces");
    return *range;
}

MemoryStats FacePages::memory() const {
    MemoryStats total;
    for (const Page& page : pages_) addTo(total, page.memory());
    total.liveBytes -= retiredBytes_;
    return total;
}

}  // namespace terracull::detail
