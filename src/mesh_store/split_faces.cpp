#include "mesh_store/split_faces.hpp"

#include "common/fail.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <map>

namespace terracull::detail {
namespace {

/// A cell, and then which of its sides: a facing, or Facing::Unassigned for its inside.
using GroupKey = std::array<int, 4>;

GroupKey groupKeyOf(const Face& face, const glm::dvec3& cellSize, bool bordersApart) {
    const glm::dvec3 inCells = 0.5 * (face.low + face.high) / cellSize;
    glm::ivec3 cell = floorOf(inCells);
    auto side = static_cast<int>(Facing::Unassigned);
    for (int axis = 0; axis < 3; ++axis) {
        if (face.low[axis] != face.high[axis] || inCells[axis] != cell[axis]) continue;
        const bool facesUp = face.facing == static_cast<Facing>(axis);
        if (facesUp) --cell[axis];
        if (bordersApart) side = facesUp ? axis : axis + 3;
    }
    return {cell.x, cell.y, cell.z, side};
}

}  // namespace

std::vector<FaceGroup> splitFaces(std::span<const Face> faces, const glm::ivec3& cellSize, bool bordersApart) {
    std::map<GroupKey, std::vector<std::uint32_t>> byKey;
    auto last = byKey.end();
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const GroupKey key = groupKeyOf(faces[i], cellSize, bordersApart);
        if (last == byKey.end() || last->first != key) last = byKey.try_emplace(key).first;
        last->second.push_back(i);
    }

    std::vector<FaceGroup> groups;
    groups.reserve(byKey.size());
    for (auto& [key, members] : byKey) {
        const glm::ivec3 origin = glm::ivec3(key[0], key[1], key[2]) * cellSize;
        if (members.size() > kMostSectionFaces) {
            fail(ErrorCode::LimitExceeded, "one pass has ", members.size(), " faces in the section at (", origin.x,
                 ", ", origin.y, ", ", origin.z, "); the limit is ", kMostSectionFaces);
        }
        glm::dvec3 low = faces[members[0]].low;
        glm::dvec3 high = low;
        for (const std::uint32_t member : members) {
            low = glm::min(low, faces[member].low);
            high = glm::max(high, faces[member].high);
        }
        groups.push_back({origin, floorOf(low), ceilOf(high), std::move(members)});
    }
    return groups;
}

std::uint32_t levelToSpan(const glm::ivec3& blocks, const FaceGroup& group) {
    const int longest = std::max({blocks.x, blocks.y, blocks.z});
    for (std::uint32_t level = 0; level <= kMaxLevel; ++level) {
        if (longest <= kSectionSize << level) return level;
    }
    fail(ErrorCode::LimitExceeded, "the faces around (", group.cellOrigin.x, ", ", group.cellOrigin.y, ", ",
         group.cellOrigin.z, ") need a section ", longest, " blocks wide; the limit is ", kSectionSize << kMaxLevel);
}

}  // namespace terracull::detail
