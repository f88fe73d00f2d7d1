// Quads as the ordinary vertices that an engine's own mesher would make. Needs no GL.
// Threads: any.
#pragma once

#include <terracull/mesh.hpp>
#include <terracull/passes.hpp>

#include <array>
#include <span>
#include <vector>

namespace viewer {

/// Read by render/shaders/mesh_vertex.glsl.
struct MeshVertex {
    glm::vec3 position{0.0F};  ///< In blocks from MeshWorld::origin.
    std::uint32_t word = 0;    ///< Its fields are in render/shaders/constants.glsl.
};
static_assert(sizeof(MeshVertex) == 16);

inline constexpr std::uint32_t kFaceVertices = 4;
/// Both triangles end with vertex 0, so it gives the flat outputs of the whole face.
inline constexpr std::array<std::uint8_t, 6> kFaceIndices{1, 2, 0, 2, 3, 0};

struct MeshPass {
    terracull::Pass pass;
    terracull::Pass drawnWith;  ///< The renderer's pass whose program it takes.
    bool doubleSided;           ///< Drawn without GL_CULL_FACE.
};

/// By index. Plants and carpets have passes of their own, which costs fewer vertices than a second quad for each.
/// Water and glass must share one to be ordered, so the vertex shader alone drops the backs of glass.
inline constexpr std::array<MeshPass, 5> kMeshPasses{{{terracull::Pass::Primary, terracull::Pass::Primary, false},
                                                      {terracull::Pass::Second, terracull::Pass::Second, false},
                                                      {terracull::Pass::Sorted, terracull::Pass::Sorted, true},
                                                      {terracull::Pass{3}, terracull::Pass::Primary, true},
                                                      {terracull::Pass{4}, terracull::Pass::Second, true}}};

constexpr terracull::Pass drawnWith(terracull::Pass pass) {
    return kMeshPasses[static_cast<std::size_t>(pass)].drawnWith;
}

/// The quads of a world that is loaded once.
struct MeshWorld {
    struct Section {
        glm::ivec3 origin{0};  ///< In blocks from the world's.
        terracull::SectionMesh mesh;

        [[nodiscard]] std::uint64_t key() const;
    };

    /// A multiple of 16 near the scene. Vertices count from here, and terracull takes it for zero.
    glm::ivec3 origin{0};
    std::span<const terracull::Shape> shapes = {};
    std::vector<Section> sections = {};
};

/// One section's faces in one pass, in the order of its quads.
struct PassVertices {
    std::vector<MeshVertex> vertices;
    /// In vertices. The six axis facings hold only whole sides of blocks.
    terracull::Posts posts{};
};

PassVertices makeVertices(const MeshWorld& world, const MeshWorld::Section& section, const MeshPass& pass);

}  // namespace viewer
