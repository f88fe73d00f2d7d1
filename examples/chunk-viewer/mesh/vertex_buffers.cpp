#include "mesh/vertex_buffers.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace viewer {
namespace {

terracull::Bounds boundsOf(std::span<const MeshVertex> vertices, const glm::vec3& origin) {
    terracull::Bounds bounds{vertices[0].position, vertices[0].position};
    for (const MeshVertex& vertex : vertices) {
        bounds = {glm::min(bounds.min, vertex.position), glm::max(bounds.max, vertex.position)};
    }
    return {bounds.min - origin, bounds.max - origin};
}

/// The ranges are placed first, so that each buffer is made at its final size and no whole copy is held in RAM.
std::vector<VertexBuffers::Page> makePages(const MeshWorld& world, const MeshPass& pass, std::size_t pageBytes) {
    std::vector<VertexBuffers::Page> pages;
    std::uint32_t used = 0;
    for (const MeshWorld::Section& section : world.sections) {
        const auto [vertices, posts] = makeVertices(world, section, pass);
        if (vertices.empty()) continue;
        if (pages.empty() || (used + vertices.size()) * sizeof(MeshVertex) > pageBytes) {
            pages.emplace_back();
            used = 0;
        }
        pages.back().ranges.push_back({&section, boundsOf(vertices, section.origin), posts, used});
        used += posts.back();
    }
    for (auto& [buffer, ranges] : pages) {
        buffer = Buffer("mesh vertices", (ranges.back().base + ranges.back().posts.back()) * sizeof(MeshVertex));
        for (const VertexBuffers::Range& range : ranges) {
            const PassVertices made = makeVertices(world, *range.section, pass);
            buffer.write(std::span(made.vertices), range.base * sizeof(MeshVertex));
        }
    }
    return pages;
}

}  // namespace

VertexBuffers::VertexBuffers(const MeshWorld& world, std::size_t pageBytes) {
    std::uint32_t mostVertices = 0;
    for (std::size_t i = 0; const MeshPass& pass : kMeshPasses) {
        pages[i] = makePages(world, pass, pass.pass == terracull::Pass::Sorted ? SIZE_MAX : pageBytes);
        for (const Page& page : pages[i++]) {
            for (const Range& range : page.ranges) mostVertices = std::max(mostVertices, range.posts.back());
        }
    }
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < mostVertices; first += kFaceVertices) appendFaceIndices(indices, first);
    pattern = Buffer("mesh index pattern", indices.size() * sizeof(std::uint32_t));
    pattern.write(std::span(indices));
}

std::size_t VertexBuffers::sizeBytes() const {
    std::size_t bytes = pattern.sizeBytes();
    for (const std::vector<Page>& ofPass : pages) {
        for (const Page& page : ofPass) bytes += page.vertices.sizeBytes();
    }
    return bytes;
}

void appendFaceIndices(std::vector<std::uint32_t>& indices, std::uint32_t firstVertex) {
    for (const std::uint8_t index : kFaceIndices) indices.push_back(firstVertex + index);
}

}  // namespace viewer
