// A store's faces on the GPU, in pages that are each one storage block, with a word for each cluster of them. A page
// can have a buffer of vertices beside it. Where faces go is for Placer to say.
#pragma once

#include "gl/uploader.hpp"
#include "refine/arena.hpp"
#include "refine/waiting_faces.hpp"

#include <deque>
#include <utility>

namespace terracull::detail {

/// What a cluster's word says of its facings, given the posts of its section in faces.
[[nodiscard]] std::uint32_t clusterFacingBits(const Posts& posts, std::uint32_t cluster);

/// The store whose faces are in the pages.
class Tenant {
public:
    /// Points the records of a filled place at where its faces have moved. It may throw only if that is in another
    /// page, and must then have changed nothing.
    virtual void follow(const Place& from, const Place& to) = 0;
    /// Notes that a section has moved to this slot.
    virtual void renumber(std::uint32_t slot) noexcept = 0;

protected:
    ~Tenant() = default;
};

class FacePages {
public:
    struct Desc {
        std::size_t faceBytes = 0;        ///< What culling reads of a face. Its meaning is the store's.
        std::size_t sortedFaceBytes = 0;  ///< What a face takes in a view's sorted list.
        /// What a page's vertices are counted in. If it has any, page 0 is the sorted pass's and has no `pageBytes`,
        /// since that pass is one draw.
        std::size_t vertexUnitBytes = 0;
        std::size_t pageBytes = 0;
        std::size_t budgetBytes = 0;
    };

    struct Page {
        Page(const Device& gl, const Desc& desc);

        [[nodiscard]] const Buffer& faces() const { return spaces[kClusters].buffer(0); }
        [[nodiscard]] const Buffer& clusters() const { return spaces[kClusters].buffer(1); }
        [[nodiscard]] const Buffer& vertices() const { return spaces[kVertices].buffer(0); }
        [[nodiscard]] bool isEmpty() const { return spaces[kClusters].ranges.used() == 0; }
        [[nodiscard]] MemoryStats memory() const;

        std::array<Arena, 2> spaces;
        std::array<std::uint32_t, kMaxPasses> clustersByPass{};
        std::uint32_t pins = 0;
    };

    static constexpr std::uint32_t kMaxPages = 1U << (32 - layout::kPageShift);

    /// Throws InvalidArgument.
    FacePages(const Device& gl, Uploader& uploader, const Desc& desc);

    /// Null if the page has no free ranges for it. A place keeps its address until it is removed.
    [[nodiscard]] Place* take(std::uint32_t page, const Need& need);
    /// `clusters` has their words, as in cluster_layout.glsl. Unless there is a lot, it all waits to be uploaded
    /// with the next frame. Throws OutOfMemory or GlFailed.
    void fill(Place& place, std::uint64_t key, std::span<const std::byte> faces,
              std::span<const std::uint32_t> clusters, std::span<const std::byte> vertices = {});
    void pin(Place& place) noexcept;
    /// For a place that is kept only for frames that are under way. It no longer counts as live.
    void retire(Place& place) noexcept;
    /// A page that this empties gives back its buffers.
    void remove(Place& place) noexcept;

    void releaseIfEmpty(std::uint32_t page) noexcept;
    /// The store has this much of the budget in other use, and desc() then gives what is left.
    void lendBudget(std::size_t bytes) noexcept {
        desc_.budgetBytes = desc_.budgetBytes + std::exchange(lentBytes_, bytes) - bytes;
    }
    /// Sizes a page, which may be a new one. Throws OutOfMemory.
    void resize(std::uint32_t page, const Units& units);
    /// Copies the faces of `place` to `target`, and exchanges the two. Throws OutOfMemory or GlFailed.
    void move(Place& place, Place& target, Tenant& tenant);
    /// Slides places together until one space of a page has a free range of `units`, or this has copied `mostBytes`.
    /// Returns the bytes that it copied. Throws OutOfMemory or GlFailed.
    std::size_t pack(std::uint32_t page, std::size_t space, std::uint32_t units, std::size_t mostBytes, Tenant& tenant);
    /// In order of offset in that space. It looks at every place of the store.
    [[nodiscard]] std::vector<Place*> placesIn(std::uint32_t page, std::size_t space);

    /// Takes a place in every view's sorted list, for translucent faces. Throws LimitExceeded.
    [[nodiscard]] RangeAllocator::Range addSorted(std::uint32_t faces);
    void removeSorted(const RangeAllocator::Range& range) noexcept { sorted_.free(range); }
    [[nodiscard]] std::size_t sortedBytes() const { return sorted_.end() * desc_.sortedFaceBytes; }

    [[nodiscard]] const Desc& desc() const { return desc_; }
    [[nodiscard]] bool hasVertices() const { return desc_.vertexUnitBytes != 0; }
    /// Whether the page, or the pass, is that of Desc::vertexUnitBytes. Each goes only with the other.
    [[nodiscard]] bool isApart(std::uint32_t page) const { return hasVertices() && page == 0; }
    [[nodiscard]] bool isApart(Pass pass) const { return hasVertices() && pass == Pass::Sorted; }
    /// The most that a page for this pass holds.
    [[nodiscard]] Units limitsFor(Pass pass) const;
    [[nodiscard]] std::size_t bytesOf(const Units& units) const;
    [[nodiscard]] std::span<const Page> pages() const { return pages_; }
    [[nodiscard]] bool hasRoom(std::uint32_t page, std::size_t space, std::uint32_t units) {
        return pages_[page].spaces[space].hasRoom(units);
    }
    /// What the pass has in all pages.
    [[nodiscard]] const std::array<std::size_t, 2>& unitsOf(Pass pass) const { return unitsByPass_[indexOf(pass)]; }
    [[nodiscard]] std::size_t placeCount() const { return places_.size() - unusedPlaces_.size(); }
    [[nodiscard]] MemoryStats memory() const;

    void addWaitingTo(Uploader& uploader) const;

    WaitingFaces waiting;
    /// The store needs more of the budget than the pages leave, so they are to give back what they can at once.
    bool isPressed = false;

private:
    void addPieces(Uploader& uploader, const Place& place, const FaceBytes& bytes) const;
    void uploadNow(const Place& place, const FaceBytes& bytes);
    /// A place must be uploaded before it is moved.
    void uploadIfWaiting(Place& place);

    const Device& gl_;
    Uploader& uploader_;
    Desc desc_;
    std::vector<Page> pages_;
    std::deque<Place> places_;
    std::vector<Place*> unusedPlaces_;  // It has room for them all.
    std::array<std::array<std::size_t, 2>, kMaxPasses> unitsByPass_{};
    std::size_t retiredBytes_ = 0;
    std::size_t lentBytes_ = 0;
    RangeAllocator sorted_;
};

}  // namespace terracull::detail
