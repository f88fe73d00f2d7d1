// The mesher that this host had before it met terracull, and keeps: 32-block chunks, four-byte vertices and 16-bit
// indices, with faces in no particular order.
#pragma once

#include <example_support.h>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

inline constexpr int kChunkSize = 32;
inline constexpr int kCoordinateBits = 6;

struct ChunkMesh {
    std::vector<std::uint32_t> vertices;  ///< X, Y and Z in the chunk, then the axis of the face.
    std::vector<std::uint16_t> indices;
};

inline glm::ivec3 unpackPosition(std::uint32_t vertex) {
    return (glm::ivec3(static_cast<int>(vertex)) >> (kCoordinateBits * glm::ivec3(0, 1, 2))) &
           ((1 << kCoordinateBits) - 1);
}

inline void addFace(ChunkMesh& mesh, const glm::ivec3& block, int axis, int sign) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        mesh.indices.push_back(static_cast<std::uint16_t>(mesh.vertices.size() + (sign > 0 ? corner : 3 - corner)));
    }
    for (int corner = 0; corner < 4; ++corner) {
        glm::ivec3 p = block;
        p[axis] += sign > 0 ? 1 : 0;
        p[(axis + 1) % 3] += corner == 1 || corner == 2 ? 1 : 0;
        p[(axis + 2) % 3] += corner / 2;
        mesh.vertices.push_back(p.x | (p.y | (p.z | axis << kCoordinateBits) << kCoordinateBits) << kCoordinateBits);
    }
}

inline ChunkMesh meshChunk(const glm::ivec3& origin) {
    ChunkMesh mesh;
    for (int z = 0; z < kChunkSize; ++z) {
        for (int x = 0; x < kChunkSize; ++x) {
            const auto ground = [&](int dx, int dz) {
                return exampleGroundHeight(origin.x + x + dx, origin.z + z + dz) - origin.y;
            };
            const auto addRun = [&](int bottom, int top, int axis, int sign) {
                for (int y = std::max(bottom, 0); y < std::min(top, kChunkSize); ++y)
                    addFace(mesh, {x, y, z}, axis, sign);
            };
            const int top = ground(0, 0);
            addRun(top - 1, top, 1, 1);
            for (const int sign : {-1, 1}) {
                addRun(ground(sign, 0), top, 0, sign);
                addRun(ground(0, sign), top, 2, sign);
            }
        }
    }
    return mesh;
}
