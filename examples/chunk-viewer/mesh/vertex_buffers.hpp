// A world's vertices in big buffers of the viewer's own.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/vertices.hpp"
#include "render/gl_objects.hpp"

namespace viewer {

struct VertexBuffers {
    /// One section's faces in one pass.
    struct Range {
        const MeshWorld::Section* section = nullptr;
        terracull::Bounds bounds = {};  ///< From the section's origin.
        terracull::Posts posts = {};    ///< In vertices from `base`.
        std::uint32_t base = 0;
    };

    struct Page {
        Buffer vertices;
        std::vector<Range> ranges;
    };

    /// `world` must outlive it. An opaque pass takes another page past `pageBytes`; the sorted pass has one at most.
    explicit VertexBuffers(const MeshWorld& world, std::size_t pageBytes = std::size_t{1} << 30);

    [[nodiscard]] const std::vector<Page>& pagesOf(terracull::Pass pass) const {
        return pages[static_cast<std::size_t>(pass)];
    }
    [[nodiscard]] std::size_t sizeBytes() const;

    std::array<std::vector<Page>, kMeshPasses.size()> pages;
    Buffer pattern;  ///< 32-bit indices of as many faces as the longest range has.
};

/// Appends the two triangles of the face that starts at `firstVertex`.
void appendFaceIndices(std::vector<std::uint32_t>& indices, std::uint32_t firstVertex);

}  // namespace viewer
