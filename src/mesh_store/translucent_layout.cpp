// A translucent section: a tree of planes that part its faces without cutting one, so that it gives their exact order
// from any eye. Faces of single blocks can always be parted so. Where merged ones interlock, a plane cuts as little
// as it can, and a face that it cuts goes with its larger part. Other faces that no plane parts go by their centres.
#include "mesh_store/layouts.hpp"
#include "mesh_store/section_layout.hpp"

#include <algorithm>
#include <optional>

namespace terracull::detail {
namespace {

// Each face is compared with every other in its leaf, and walks down to there. These bound a thread's loops.
constexpr std::size_t kLargestLeafByCentres = 64;
constexpr int kDeepestExactNode = 96;
// Extents are counted so much finer than planes, to leave room for nudges.
constexpr int kNudgesPerPlane = 8;

struct Extent {
    glm::ivec3 low;
    glm::ivec3 high;
    glm::ivec3 centre;  ///< As the shader counts centres.
    std::uint32_t face;
    bool inexact = false;
};

/// Faces that merely touch are nudged apart. A face's edges shrink, and a flat one moves less far, behind its plane.
Extent extentOf(const Face& face, std::uint32_t index, const glm::dvec3& zero, double planesPerBlock) {
    const glm::dvec3 low = (face.low - zero) * planesPerBlock;
    const glm::dvec3 high = (face.high - zero) * planesPerBlock;
    Extent extent{floorOf(low) * kNudgesPerPlane + 2, ceilOf(high) * kNudgesPerPlane - 2,
                  (low + high) * (0.5 * layout::kCentresPerPlane), index};
    for (int axis = 0; axis < 3; ++axis) {
        if (extent.low[axis] < extent.high[axis]) continue;
        extent.high[axis] = extent.low[axis] -= face.facing == static_cast<Facing>(axis) ? 3 : 1;
    }
    return extent;
}

class TreeBuilder {
public:
    TreeBuilder(const FaceSet& set, std::vector<Extent> faces)
        : extents(std::move(faces)), nodes(extents.size() - 1), set_(set) {
        build(extents, 0, 0);
    }

    std::vector<Extent> extents;  ///< They end in the order of the tree's leaves.
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> centres;

private:
    /// What starts under `at` along `axis` is below it.
    struct Split {
        int axis;
        int at;

        [[nodiscard]] bool cuts(const Extent& face) const { return face.low[axis] < at && at < face.high[axis]; }
        [[nodiscard]] bool hasMostOf(const Extent& face) const { return face.low[axis] + face.high[axis] < 2 * at; }
    };

    static void markInexact(std::span<Extent> faces, auto which) {
        for (Extent& face : faces) face.inexact = face.inexact || which(face);
    }

    void build(std::span<Extent> faces, std::size_t node, int depth) {
        if (faces.size() < 2) return;
        // Faces in one plane can hide each other only where they tie in depth.
        if (areCoplanar(faces)) {
            nodes[node] = layout::kLeaf << layout::kNodeAxisShift;
            return;
        }
        if (const std::optional<Split> split = depth < kDeepestExactNode ? exactSplit(faces) : std::nullopt) {
            const auto isBelow = [&](const Extent& face) { return face.low[split->axis] < split->at; };
            return branch(faces, node, depth, split->axis, (split->at + kNudgesPerPlane / 2) / kNudgesPerPlane,
                          isBelow);
        }
        if (const std::optional<Split> cut = depth < kDeepestExactNode ? leastCut(faces) : std::nullopt) {
            const auto isBelow = [&](const Extent& face) { return cut->hasMostOf(face); };
            markInexact(faces, [&](const Extent& face) { return cut->cuts(face); });
            return branch(faces, node, depth, cut->axis, cut->at / kNudgesPerPlane, isBelow);
        }
        markInexact(faces, [](const Extent&) { return true; });
        if (faces.size() > kLargestLeafByCentres) return splitByCentres(faces, node, depth);
        nodes[node] = layout::kLeaf << layout::kNodeAxisShift | 1U << layout::kNodePlaneShift |
                      static_cast<std::uint32_t>(centres.size() / 2);
        for (const Extent& face : faces) {
            const glm::uvec3 centre(face.centre);
            centres.insert(centres.end(), {centre.x | centre.y << 16, centre.z});
        }
    }

    /// Each side keeps its order, so that an overlay stays after its base.
    template <typename IsBelow>
    void branch(std::span<Extent> faces, std::size_t node, int depth, int axis, int plane, IsBelow isBelow) {
        above_.clear();
        std::uint32_t below = 0;
        for (const Extent& face : faces) {
            if (isBelow(face)) {
                faces[below++] = face;
            } else {
                above_.push_back(face);
            }
        }
        std::ranges::copy(above_, faces.begin() + below);
        nodes[node] = static_cast<std::uint32_t>(axis) << layout::kNodeAxisShift |
                      static_cast<std::uint32_t>(plane) << layout::kNodePlaneShift | below;
        build(faces.first(below), node + 1, depth + 1);
        build(faces.subspan(below), node + below, depth + 1);
    }

    [[nodiscard]] bool areCoplanar(std::span<const Extent> faces) const {
        const Face& first = set_.faces[faces[0].face];
        const int axis = static_cast<int>(first.facing) % 3;
        return first.facing != Facing::Unassigned && std::ranges::all_of(faces, [&](const Extent& extent) {
                   const Face& face = set_.faces[extent.face];
                   return face.facing == first.facing && face.low[axis] == first.low[axis];
               });
    }

    /// The corners of the box around one point of each face.
    static std::pair<glm::ivec3, glm::ivec3> boxAround(std::span<const Extent> faces, glm::ivec3 Extent::*point) {
        glm::ivec3 least = faces[0].*point;
        glm::ivec3 most = least;
        for (const Extent& face : faces) {
            least = glm::min(least, face.*point);
            most = glm::max(most, face.*point);
        }
        return {least, most};
    }

    /// Y is tried first, then X, then Z, so faces that merely touch come in the order that a Terrain gives them.
    std::optional<Split> exactSplit(std::span<const Extent> faces) {
        const auto [least, most] = boxAround(faces, &Extent::low);
        for (const int axis : {1, 0, 2}) {
            if (least[axis] == most[axis]) continue;
            if (const auto split = splitNear(faces, axis, (least[axis] + most[axis] + 1) / 2)) return split;
        }
        return splitAnywhere(faces);
    }

    /// The quick way, which nearly always works for faces of single blocks.
    static std::optional<Split> splitNear(std::span<const Extent> faces, int axis, int middle) {
        int belowEnds = 0;
        int aboveStarts = INT32_MAX;
        for (const Extent& face : faces) {
            if (face.low[axis] < middle) {
                belowEnds = std::max(belowEnds, face.high[axis]);
            } else {
                aboveStarts = std::min(aboveStarts, face.low[axis]);
            }
        }
        return belowEnds < aboveStarts ? std::optional(Split{axis, aboveStarts}) : std::nullopt;
    }

    /// The most even split that there is.
    std::optional<Split> splitAnywhere(std::span<const Extent> faces) {
        std::optional<Split> best;
        std::size_t bestSmallerSide = 0;
        for (int axis = 0; axis < 3; ++axis) {
            intervals_.clear();
            for (const Extent& face : faces) intervals_.emplace_back(face.low[axis], face.high[axis]);
            std::ranges::sort(intervals_);
            int belowEnds = intervals_[0].second;
            for (std::size_t below = 1; below < faces.size(); ++below) {
                const std::size_t smallerSide = std::min(below, faces.size() - below);
                if (belowEnds < intervals_[below].first && smallerSide > bestSmallerSide) {
                    best = Split{axis, intervals_[below].first};
                    bestSmallerSide = smallerSide;
                }
                belowEnds = std::max(belowEnds, intervals_[below].second);
            }
        }
        return best;
    }

    /// For faces on the grid: the plane that leaves least area on the wrong side, for each face that it parts off.
    [[nodiscard]] std::optional<Split> leastCut(std::span<const Extent> faces) const {
        if (!std::ranges::all_of(faces, [&](const Extent& face) { return set_.faces[face.face].onGrid; })) return {};
        constexpr int kCell = layout::kPlanesPerCell * kNudgesPerPlane;
        const glm::ivec3 least = boxAround(faces, &Extent::low).first;
        const glm::ivec3 most = boxAround(faces, &Extent::high).second;
        std::optional<Split> best;
        double leastCost = INFINITY;
        for (int axis = 0; axis < 3; ++axis) {
            for (Split split{axis, (least[axis] / kCell + 1) * kCell}; split.at < most[axis]; split.at += kCell) {
                std::size_t below = 0;
                double area = 0;
                for (const Extent& face : faces) {
                    below += split.hasMostOf(face) ? 1 : 0;
                    if (!split.cuts(face)) continue;
                    const glm::ivec3 size = face.high - face.low;
                    area += std::min(split.at - face.low[axis], face.high[axis] - split.at) *
                            static_cast<double>(size[(axis + 1) % 3] + size[(axis + 2) % 3]);
                }
                if (below == 0 || below == faces.size()) continue;
                const double cost = area / static_cast<double>(std::min(below, faces.size() - below));
                if (cost >= leastCost) continue;
                best = split;
                leastCost = cost;
            }
        }
        return best;
    }

    void splitByCentres(std::span<Extent> faces, std::size_t node, int depth) {
        nodes[node] = layout::kLeaf << layout::kNodeAxisShift;
        const auto [least, most] = boxAround(faces, &Extent::centre);
        const glm::ivec3 spread = most - least;
        const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
        if (spread[axis] == 0) return;
        const int middle = least[axis] + (spread[axis] + 1) / 2;
        branch(faces, node, depth, axis, middle / int{layout::kCentresPerPlane},
               [&](const Extent& face) { return face.centre[axis] < middle; });
    }

    const FaceSet& set_;
    std::vector<Extent> above_;
    std::vector<std::pair<int, int>> intervals_;
};

}  // namespace

SectionLayout layOutTranslucent(const FaceSet& set, const FaceGroup& group) {
    // The origin stays where it is, since sections are sorted by it. Planes reach 8 cells below it and 24 above.
    SectionLayout section{.origin = group.cellOrigin};
    section.level = levelToSpan(
        glm::max(2 * (group.cellOrigin - group.low) + 1, 2 * (group.high - group.cellOrigin) / 3 + 1), group);
    const double cellSize = 1 << section.level;
    const glm::dvec3 zero = glm::dvec3(section.origin) - layout::kCellsBelowOrigin * cellSize;

    std::vector<Extent> extents;
    extents.reserve(group.faces.size());
    for (const std::uint32_t face : group.faces) {
        extents.push_back(extentOf(set.faces[face], face, zero, layout::kPlanesPerCell / cellSize));
        section.gridFaces += set.faces[face].onGrid ? 1 : 0;
    }
    TreeBuilder tree(set, std::move(extents));
    for (const Extent& extent : tree.extents) {
        section.faces.push_back(extent.face);
        section.inexactFaces += extent.inexact ? 1 : 0;
    }
    section.posts = ungroupedPosts(0, static_cast<std::uint32_t>(section.faces.size()));
    section.afterHeader = std::move(tree.nodes);
    section.afterHeader.insert(section.afterHeader.end(), tree.centres.begin(), tree.centres.end());
    return section;
}

}  // namespace terracull::detail
