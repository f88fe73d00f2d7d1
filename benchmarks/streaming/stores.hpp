// Terrain and MeshStore behind one interface, with depth-only drawing.
#pragma once

#include <terracull/terrain.hpp>

#include <memory>

namespace benchmarks {

class StreamedStore {
public:
    virtual ~StreamedStore() = default;

    virtual void enqueue(std::vector<terracull::SectionUpdate> batch) = 0;
    virtual terracull::CommitResult commit(std::size_t uploadBytes) = 0;
    [[nodiscard]] virtual terracull::TerrainCuller& culler() = 0;
    /// Draws the opaque passes.
    virtual void draw(const terracull::View& view, const terracull::Camera& camera, terracull::Phase phase) = 0;
    [[nodiscard]] virtual terracull::MemoryStats memory() const = 0;
    [[nodiscard]] virtual std::size_t faces() const = 0;
};

/// `shapes` must outlive it.
std::unique_ptr<StreamedStore> makeStreamedStore(bool ofVertices, const terracull::CullerDesc& culler,
                                                 std::span<const terracull::Shape> shapes, std::size_t budgetBytes);

}  // namespace benchmarks
