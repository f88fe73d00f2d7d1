// What a TerrainDesc says of how quads look and move, and all that the GPU needs for that.
#pragma once

#include "cull/pipeline.hpp"
#include "terrain/quad_tables.hpp"
#include "terrain/shape_table.hpp"

#include <terracull/terrain.hpp>

namespace terracull::detail {

class Looks {
public:
    /// Throws InvalidArgument or OutOfMemory.
    Looks(Pipeline& culler, FacePages& pages, const TerrainDesc& desc);

    std::uint32_t addShapes(std::span<const Shape> shapes);
    /// Throws InvalidArgument for a mesh that cannot be drawn. Any thread may call it.
    void check(const SectionMesh& mesh) const;
    /// Fills `clusters` with a layer's words for the GPU, and returns its bounds in cells.
    Bounds measure(const SectionMesh::LayerMesh& mesh, std::vector<std::uint32_t>& clusters) const;

    /// For the compute shaders that read quads, and for the host's vertex shader.
    [[nodiscard]] std::string stageDefines() const;
    [[nodiscard]] std::string vertexDefines() const;
    [[nodiscard]] bool padsOpaqueLayers() const { return padding_[0] + padding_[1] > 0.0F; }
    [[nodiscard]] bool hasLevels() const { return hasLevels_; }
    /// As Store's.
    [[nodiscard]] std::optional<int> depthBits() const;

private:
    [[nodiscard]] std::string quadDefines() const;
    [[nodiscard]] std::vector<glm::uvec4> addFirstShapes(std::span<const Shape> shapes);

    std::array<float, kLayerCount> padding_;
    std::uint32_t movingBits_;
    std::uint32_t overlayBits_;
    bool hasLevels_;
    int depthBits_;
    ShapeTable shapes_;

public:
    QuadTables tables;
};

}  // namespace terracull::detail
