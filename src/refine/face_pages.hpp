// A store's faces on the GPU, in pages that are each one storage block, with a word for each cluster of them. A page
// can have a buffer of vertices beside it.
#pragma once

#include "cull/phases.hpp"
#include "gl/staging_ring.hpp"
#include "refine/arena.hpp"
#include "refine/layouts.hpp"

namespace terracull::detail {

/// What a cluster's word says of its facings, given the posts of its section in faces.
[[nodiscard]] std::uint32_t clusterFacingBits(const Posts& posts, std::uint32_t cluster);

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

    /// Faces of one pass. Space is handed out in whole clusters, so a face's cluster follows from its index.
    struct Place {
        [[nodiscard]] std::uint32_t firstFace() const { return clusters.offset * layout::kFacesPerCluster; }
        /// What a section's word must be, for order_stage.glsl to find it.
        [[nodiscard]] std::uint32_t word() const { return page << layout::kPageShift | clusters.offset; }

        std::uint32_t page = 0;
        RangeAllocator::Range clusters;
        RangeAllocator::Range vertices;
        Pass pass = Pass::Primary;
    };

    struct Page {
        Page(const Device& gl, const Desc& desc);

        [[nodiscard]] const Buffer& faces() const { return clusterSpace.buffer(0); }
        [[nodiscard]] const Buffer& clusters() const { return clusterSpace.buffer(1); }
        [[nodiscard]] const Buffer& vertices() const { return vertexSpace.buffer(0); }
        [[nodiscard]] bool isEmpty() const { return clusterSpace.ranges().used() == 0; }

        Arena clusterSpace;
        Arena vertexSpace;
        std::array<std::uint32_t, kMaxPasses> clustersByPass{};
    };

    /// Throws InvalidArgument.
    FacePages(const Device& gl, StagingRing& ring, const Desc& desc);

    /// Throws BudgetExceeded, LimitExceeded or OutOfMemory.
    [[nodiscard]] Place take(Pass pass, std::size_t clusters, std::size_t vertexUnits = 0);
    /// `clusters` has their words, as in cluster_layout.glsl.
    void fill(const Place& place, std::span<const std::byte> faces, std::span<const std::uint32_t> clusters,
              std::span<const std::byte> vertices = {});
    void remove(const Place& place) noexcept;

    /// Takes a place in every view's sorted list, for translucent faces. Throws LimitExceeded.
    [[nodiscard]] RangeAllocator::Range addSorted(std::uint32_t faces);
    void removeSorted(const RangeAllocator::Range& range) noexcept { sorted_.free(range); }
    [[nodiscard]] std::size_t sortedBytes() const { return sorted_.end() * desc_.sortedFaceBytes; }

    [[nodiscard]] std::span<const Page> pages() const { return pages_; }
    [[nodiscard]] std::size_t clusterCount(Pass pass) const;
    [[nodiscard]] MemoryStats memory() const;

private:
    /// The most that a page holds.
    struct Limits {
        std::uint32_t clusters = 0;
        std::uint32_t vertexUnits = 0;
    };

    [[nodiscard]] Limits limitsFor(std::size_t pageBytes) const;
    /// False if the page cannot hold them without growing past `limits`.
    bool takeIn(Place& place, std::uint32_t clusters, std::uint32_t vertexUnits, const Limits& limits);

    const Device& gl_;
    StagingRing& ring_;
    Desc desc_;
    std::vector<Page> pages_;
    RangeAllocator sorted_;
};

}  // namespace terracull::detail
