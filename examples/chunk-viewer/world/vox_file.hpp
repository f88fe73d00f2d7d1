// Reads the chunks of a MagicaVoxel .vox file, in the file's own axes, where Z is up.
#pragma once

#include "world/block_table.hpp"
#include "world/byte_reader.hpp"

#include <map>
#include <set>
#include <vector>

namespace viewer {

inline constexpr std::uint64_t kMaxVoxFileBytes = std::uint64_t{1} << 30;

struct VoxModel {
    glm::ivec3 size{0};
    Bytes voxels;  ///< X, Y, Z and a colour index for each; a view of the file, or of `inflated`.
    std::shared_ptr<const std::vector<std::uint8_t>> inflated = nullptr;
};

/// A transform, group or shape of the scene graph. Animated ones keep their first frame.
struct VoxNode {
    std::array<glm::ivec3, 3> rotationRows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    glm::ivec3 translation{0};
    bool hidden = false;
    std::optional<std::uint32_t> layer;
    std::optional<std::uint32_t> model;
    std::vector<std::uint32_t> children;
};

struct VoxMaterial {
    Colour colour{};
    BlockKind kind = BlockKind::Solid;
};

struct VoxFile {
    std::vector<VoxModel> models;
    std::map<std::uint32_t, VoxNode> nodes;  ///< The root is 0. Old files have none.
    std::set<std::uint32_t> hiddenLayers;
    std::array<VoxMaterial, 256> materials;  ///< By colour index; 0 is empty.
};

/// Compressed models may hold `maxInflatedVoxels` in all. Throws WorldError.
VoxFile parseVox(Bytes file, std::uint64_t maxInflatedVoxels = kMaxVoxFileBytes / 4);

}  // namespace viewer
