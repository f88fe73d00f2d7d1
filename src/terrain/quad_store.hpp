// Quads on the GPU, in pages that are each one storage block.
#pragma once

#include "gl/staging_ring.hpp"

#include <terracull/mesh.hpp>
#include <terracull/range_allocator.hpp>

#include <vector>

namespace terracull::detail {

class QuadStore {
public:
    /// One layer of one section. Space is handed out in whole clusters, so a quad's cluster follows from its index.
    struct Place {
        [[nodiscard]] std::uint32_t firstQuad() const { return clusters.offset * kClusterQuads; }

        std::uint32_t page = 0;
        RangeAllocator::Range clusters;
        Layer layer = Layer::Solid;
    };

    struct Page {
        explicit Page(const Device& gl) : quads(gl, "terracull quads"), clusterBoxes(gl, "terracull clusters") {}

        Buffer quads;
        Buffer clusterBoxes;
        RangeAllocator allocator;  ///< Of capacity 0 once the page has been given back.
        std::array<std::uint32_t, kLayerCount> clustersByLayer{};
    };

    /// Throws InvalidArgument.
    QuadStore(const Device& gl, StagingRing& ring, std::size_t pageBytes, std::size_t budgetBytes);

    /// Throws BudgetExceeded, LimitExceeded or OutOfMemory.
    [[nodiscard]] Place add(Layer layer, const SectionMesh::LayerMesh& mesh);
    void remove(const Place& place);

    [[nodiscard]] std::span<const Page> pages() const { return pages_; }
    [[nodiscard]] std::size_t clusterCount(Layer layer) const;
    [[nodiscard]] MemoryStats memory() const;

private:
    [[nodiscard]] Place allocate(std::uint32_t clusters);
    [[nodiscard]] std::uint32_t makeRoom(std::uint32_t clusters);
    void resize(Page& page, std::uint32_t clusters) const;

    const Device& gl_;
    StagingRing& ring_;
    std::uint32_t pageClusters_;
    std::size_t budgetBytes_;
    std::vector<Page> pages_;
    std::vector<std::uint32_t> clusterWords_;
};

}  // namespace terracull::detail
