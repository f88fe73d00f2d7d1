// An opaque section: the order of its faces, their proxies, and the boxes of its clusters.
#include "common/tile_order.hpp"
#include "mesh_store/layouts.hpp"
#include "mesh_store/section_layout.hpp"
#include "refine/face_pages.hpp"

#include <algorithm>
#include <bit>

namespace terracull::detail {
namespace {

// A face's place in the order is its facing, its tile, an eighth of that, and its place in its group.
constexpr std::uint32_t kMemberBits = 16;
constexpr std::uint32_t kOrderFacingShift = kMemberBits + 9;
static_assert(kMostSectionFaces <= 1U << kMemberBits);

constexpr auto kPlaceOfTile = [] {
    std::array<std::uint8_t, kTiles> places{};
    for (int tile = 0; tile < int{kTiles}; ++tile) places[tile] = hilbertPlace({tile & 3, tile >> 2 & 3, tile >> 4});
    return places;
}();

std::uint32_t packTriple(const glm::ivec3& values, std::uint32_t bits) {
    return static_cast<std::uint32_t>(values.x | values.y << bits | values.z << 2 * bits);
}

int longestOf(const glm::ivec3& sides) {
    return std::max({sides.x, sides.y, sides.z});
}

/// Where a face lies in its section.
struct Cells {
    glm::ivec3 low;
    glm::ivec3 high;  ///< Inclusive.
};

class ProxyMaker {
public:
    ProxyMaker(const FaceSet& set, const glm::ivec3& origin, std::uint32_t level)
        : set_(set), origin_(origin), cellsPerBlock_(1.0 / (1 << level)) {}

    [[nodiscard]] Cells cellsOf(const Face& face) const {
        const glm::ivec3 low = floorOf((face.low - origin_) * cellsPerBlock_);
        const glm::ivec3 high = ceilOf((face.high - origin_) * cellsPerBlock_) - 1;
        // A face between two cells counts in the one behind it, so that it shares that with its block's other faces.
        const glm::ivec3 flat = glm::clamp(face.facing < Facing::NegX ? high : low, 0, kSectionSize - 1);
        const glm::bvec3 between = glm::greaterThan(low, high);
        return {glm::mix(low, flat, between), glm::mix(high, flat, between)};
    }

    [[nodiscard]] bool fitsGridProxy(const Face& face) const {
        return face.onGrid && longestOf(face.low - origin_) < 1 << layout::kGridCornerBits &&
               longestOf(face.high - face.low) <= 1 << layout::kGridSizeBits;
    }

    [[nodiscard]] std::uint32_t gridProxy(const Face& face) const {
        const auto facing = static_cast<int>(face.facing);
        const glm::uvec3 size(glm::ivec3(face.high - face.low));
        const std::uint32_t sides = (size[(facing + 1) % 3] - 1) | (size[(facing + 2) % 3] - 1)
                                                                       << layout::kGridSizeBits;
        return packTriple(face.low - origin_, layout::kGridCornerBits) | sides << layout::kGridSizeShift |
               static_cast<std::uint32_t>(facing) << layout::kProxyKindShift;
    }

    /// The proxy, and then its two further words.
    [[nodiscard]] std::array<std::uint32_t, 3> freeProxy(const Face& face) const {
        const auto inHalfCells = [&](const glm::dvec3& point) { return (point - origin_) * (2.0 * cellsPerBlock_); };
        const glm::ivec3 cube = glm::min(floorOf(inHalfCells(face.low)), (1 << layout::kCubeCornerBits) - 1);
        const auto sideShift = static_cast<std::uint32_t>(
            std::bit_width(static_cast<unsigned>(std::max(longestOf(ceilOf(inHalfCells(face.high)) - cube), 1) - 1)));
        const bool isTriangle = face.outline == Outline::Triangle;
        const double stepsPerHalfCell =
            static_cast<double>(isTriangle ? layout::kTriangleSteps : layout::kQuadSteps) / (1 << sideShift);

        glm::uvec3 steps(0);
        double worst = 0.0;
        for (std::uint32_t i = 0; i < (isTriangle ? 3U : 4U); ++i) {
            const glm::dvec3 exact =
                (inHalfCells(set_.positions[face.corners[i]]) - glm::dvec3(cube)) * stepsPerHalfCell;
            const glm::ivec3 rounded(exact + 0.5);
            const glm::dvec3 error = glm::abs(exact - glm::dvec3(rounded));
            worst = std::max({worst, error.x, error.y, error.z});
            steps |= glm::uvec3(rounded) << i * (isTriangle ? 8 : 6);
        }
        // The shader allows twice this part of the cube's side in any case.
        const bool isExact = worst <= layout::kRounding * stepsPerHalfCell * (1 << sideShift);
        return {packTriple(cube, layout::kCubeCornerBits) | sideShift << layout::kCubeSideShift |
                    (isExact ? layout::kProxyExact : 0U) |
                    (face.outline == Outline::Apart ? layout::kProxyCubeOnly : 0U) |
                    steps.z >> 16 << layout::kProxyStepsShift |
                    (isTriangle ? layout::kProxyTriangle : layout::kProxyQuad) << layout::kProxyKindShift,
                steps.x | steps.z << 24, steps.y | steps.z >> 8 << 24};
    }

private:
    const FaceSet& set_;
    glm::dvec3 origin_;
    double cellsPerBlock_;
};

std::uint32_t placeInSpace(const Cells& cells) {
    const glm::ivec3 centre = (cells.low + cells.high) / 2;
    return kPlaceOfTile[packTriple(centre / kTileSide, 2)] << 3 | packTriple(centre / 2 % 2, 1);
}

}  // namespace

SectionLayout layOutOpaque(const FaceSet& set, const FaceGroup& group) {
    // Boxes are counted in 16 cells from the origin, so a section that reaches out of its cell moves, and has larger
    // ones.
    SectionLayout section;
    section.level = levelToSpan(group.high - group.low, group);
    section.origin = glm::clamp(group.cellOrigin, group.high - (kSectionSize << section.level), group.low);
    const ProxyMaker maker(set, section.origin, section.level);

    const std::size_t count = group.faces.size();
    std::vector<Cells> cells(count);
    std::vector<std::uint32_t> order(count);
    for (std::uint32_t member = 0; member < count; ++member) {
        const Face& face = set.faces[group.faces[member]];
        const auto facing = static_cast<std::uint32_t>(maker.fitsGridProxy(face) ? face.facing : Facing::Unassigned);
        cells[member] = maker.cellsOf(face);
        order[member] = facing << kOrderFacingShift | placeInSpace(cells[member]) << kMemberBits | member;
        ++section.posts[facing + 1];
    }
    std::ranges::sort(order);
    for (std::size_t facing = 0; facing < kFacingCount; ++facing) section.posts[facing + 1] += section.posts[facing];
    section.gridFaces = section.posts[layout::tcUnassigned];

    section.faces.resize(count);
    section.beforeHeader.resize(count);
    section.afterHeader.resize(2 * (count - section.gridFaces));
    Cells box{};
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t member = order[i] & ((1U << kMemberBits) - 1);
        const Face& face = set.faces[section.faces[i] = group.faces[member]];
        std::uint32_t& proxy = section.beforeHeader[i];
        if (i < section.gridFaces) {
            proxy = maker.gridProxy(face);
        } else {
            const std::array<std::uint32_t, 3> words = maker.freeProxy(face);
            proxy = words[0];
            std::copy_n(&words[1], 2, &section.afterHeader[2 * (count - 1 - i)]);
        }
        if (face.overlay != Overlay::OfNothing) proxy |= layout::kProxyOverlay;
        if (face.overlay == Overlay::OfLowerPass) section.overlaysLowerPass = true;

        if (i % layout::kFacesPerCluster == 0) box = cells[member];
        box = {glm::min(box.low, cells[member].low), glm::max(box.high, cells[member].high)};
        if ((i + 1) % layout::kFacesPerCluster != 0 && i + 1 != count) continue;
        section.clusters.push_back(packTriple(box.low, layout::kClusterCellBits) |
                                   packTriple(box.high, layout::kClusterCellBits) << layout::kClusterMaxShift |
                                   clusterFacingBits(section.posts, i / layout::kFacesPerCluster));
    }
    return section;
}

}  // namespace terracull::detail
