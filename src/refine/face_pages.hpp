// A store's faces on the GPU, in pages that are each one storage block, with a word for each cluster of them.
#pragma once

#include "cull/phases.hpp"
#include "gl/staging_ring.hpp"
#include "refine/layouts.hpp"

#include <terracull/range_allocator.hpp>

#include <vector>

namespace terracull::detail {

class FacePages {
public:
    /// What culling reads of a face. Its meaning is the store's.
    static constexpr std::size_t kFaceBytes = 8;

    /// The faces of one section in one pass. Space is handed out in whole clusters, so a face's cluster follows from
    /// its index.
    struct Place {
        [[nodiscard]] std::uint32_t firstFace() const { return clusters.offset * layout::kFacesPerCluster; }
        /// What the section's word must be, for the ordering stage to find it.
        [[nodiscard]] std::uint32_t word() const { return page << layout::kPageShift | clusters.offset; }

        std::uint32_t page = 0;
        RangeAllocator::Range clusters;
        Pass pass = Pass::Primary;
    };

    struct Page {
        explicit Page(const Device& gl) : faces(gl, "terracull faces"), clusters(gl, "terracull clusters") {}

        Buffer faces;
        Buffer clusters;
        RangeAllocator allocator;  ///< Of capacity 0 once the page has been given back.
        std::array<std::uint32_t, kMaxPasses> clustersByPass{};
    };

    /// Throws InvalidArgument.
    FacePages(const Device& gl, StagingRing& ring, std::size_t pageBytes, std::size_t budgetBytes);

    /// `boxes` has the box of each cluster, as in cluster_layout.glsl, and `posts` count faces.
    /// Throws BudgetExceeded, LimitExceeded or OutOfMemory.
    [[nodiscard]] Place add(Pass pass, std::span<const std::byte> faces, std::span<const std::uint32_t> boxes,
                            const Posts& posts);
    void remove(const Place& place) noexcept;

    /// Takes a place in every view's sorted list, for the faces of one translucent section. Throws LimitExceeded.
    [[nodiscard]] RangeAllocator::Range addSorted(std::uint32_t faces);
    void removeSorted(const RangeAllocator::Range& range) noexcept { sorted_.free(range); }
    [[nodiscard]] std::uint32_t sortedEnd() const { return sorted_.end(); }

    [[nodiscard]] std::span<const Page> pages() const { return pages_; }
    [[nodiscard]] std::size_t clusterCount(Pass pass) const;
    [[nodiscard]] MemoryStats memory() const;

private:
    [[nodiscard]] Place allocate(std::uint32_t clusters);
    [[nodiscard]] std::uint32_t makeRoom(std::uint32_t clusters);
    static void resize(Page& page, std::uint32_t clusters);
    static void trim(Page& page) noexcept;

    const Device& gl_;
    StagingRing& ring_;
    std::uint32_t pageClusters_;
    std::size_t budgetBytes_;
    std::vector<Page> pages_;
    RangeAllocator sorted_;
    std::vector<std::uint32_t> clusterWords_;
};

}  // namespace terracull::detail
