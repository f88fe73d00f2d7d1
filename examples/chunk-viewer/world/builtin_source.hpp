// The endless world that needs no files.
#pragma once

#include "world/block_shapes.hpp"
#include "world/cache.hpp"
#include "world/column.hpp"
#include "world/landscape.hpp"

namespace viewer {

/// The cell of `level` that holds the sea's surface.
inline int seaCell(const glm::ivec3& offset, int level) {
    return (kSeaLevel - 1 + offset.y) >> level;
}

class BuiltinSource final : public ColumnSource {
public:
    /// `looks` is as in WorldOptions.
    explicit BuiltinSource(BlockTable& table, bool looks = false);

    [[nodiscard]] Column load(glm::ivec2 pos) const override;
    [[nodiscard]] Extent extent() const override;
    [[nodiscard]] bool mayHold(const ColumnRect&) const override { return true; }
    [[nodiscard]] std::vector<glm::ivec2> positions() const override { return {}; }
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const override;

    /// A section above level 0, straight from the height field: no plants, of caves only their mouths, and far forests
    /// as a colour. Every call must pass the same `offset`, in blocks. Returns false, writing nothing, if no level has
    /// a block there.
    bool fillCoarse(const terracull::SectionPos& pos, const glm::ivec3& offset, terracull::SectionCells& cells) const;
    /// The same with ids of the look palette and their light, but no tints.
    bool fillCoarseLook(const terracull::SectionPos& pos, const glm::ivec3& offset, terracull::SectionCells& cells,
                        terracull::SectionChannels& light) const;

private:
    /// Ground that fills one to three quarters of a coarse cell, by the sides that it shows, as in snowShapes().
    using Steps = std::array<std::array<BlockId, kSnowVariants>, 3>;
    /// The sea's surface with sand on part of it, at levels 1 and 2, as in shoreShapes().
    using Shores = std::array<std::array<BlockId, kShoreVariants>, 2>;
    struct CoverBlocks {
        BlockId top;
        BlockId under;
        Steps steps;
    };
    struct TreeBlocks {
        BlockId trunk;
        BlockId leaves;
        /// The trunk at levels 1 and 2, by its Z and X modulo 4.
        std::array<std::array<std::array<BlockId, 4>, 4>, 2> pillars;
        /// The crown's tip at level 2, by the half of the cell along Z and X.
        std::array<std::array<BlockId, 2>, 2> tips;
    };
    /// What all coarse sections above one another share.
    struct CoarseColumn {
        struct Stack {
            int groundCells = 0;
            int groundBlocks = 0;  ///< Its true height, without the offset.
            int thinCell = 0;
            BlockId ground = kAir;
            BlockId bared = kAir;  ///< What a tunnel shows just under the ground.
            BlockId thin = kAir;   ///< Snow, part of a cell of ground, or a roof.
            /// A bit for each cell, from the ground's highest down, that a tunnel runs through.
            std::uint8_t hollow = 0;
            std::uint8_t headroom = 0;  ///< In blocks, under a roof.
            bool roofed = false;
            std::uint8_t quarters = 0;  ///< How much of the cell over `groundCells` is ground too.
            std::uint8_t shore = 0;     ///< The quarters of the sea's surface that are beach, as in shoreShapes().
            const Steps* step = nullptr;

            [[nodiscard]] bool isHollow(int cell) const {
                const int depth = groundCells - 1 - cell;
                return depth >= 0 && depth < 8 && (hollow >> depth & 1) != 0;
            }
        };
        std::array<std::array<Stack, terracull::SectionCells::kSide>, terracull::SectionCells::kSide> stacks;
        /// A cell of a tree. Its X and Z are those of the section.
        struct Wood {
            std::int32_t y = 0;
            std::int8_t x = 0;
            std::int8_t z = 0;
            BlockId id = kAir;
            bool trunk = false;
            std::uint8_t leaves = 0;  ///< As TreeCell's.
        };
        std::vector<Wood> trees;
        int highestSample = 0;
        [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + trees.capacity() * sizeof(Wood); }
    };

    static Steps stepsOf(BlockTable& table, std::string_view name);
    /// For a sea that fills `ofBlock` sixteenths of its highest block.
    static Shores shoresOf(BlockTable& table, int ofBlock);
    static TreeBlocks treeOf(BlockTable& table, const std::string& species);

    [[nodiscard]] CoarseColumn sampleCoarse(const terracull::SectionPos& pos, const glm::ivec3& offset) const;
    /// Null where fillCoarse() returns false. The sea is cubes, which fill its highest cell.
    std::shared_ptr<const CoarseColumn> stampCoarse(const terracull::SectionPos& pos, const glm::ivec3& offset,
                                                    terracull::SectionCells& cells) const;
    static void stampShore(const terracull::SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                           const Shores& shores, terracull::SectionCells& cells);
    /// `cells` still has plain ids.
    void lightCoarse(const terracull::SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                     const terracull::SectionCells& cells, terracull::SectionChannels& light) const;
    void stampShelter(const Shelter& shelter, const glm::ivec3& origin, Column& column) const;
    [[nodiscard]] BlockId plantAt(int x, int z, float forest) const;
    void stampTree(const Tree& tree, const glm::ivec3& origin, Column& column) const;
    /// Gives each part of a cell its shapes, without the sides that its neighbours hide.
    static void shapeSteps(CoarseColumn& column);
    void plantCoarse(const glm::ivec3& origin, int level, CoarseColumn& column) const;

    const BlockTable& table_;
    bool looks_;
    std::array<CoverBlocks, 5> covers_;  // By Cover.
    std::array<TreeBlocks, 3> trees_;    // By Tree::Species.
    std::array<BlockId, 4> flowers_;
    Steps snowySteps_;
    Shores plainShores_, lookShores_;
    BlockId tuft_, snow_, roof_, upperRoof_, post_, lava_, farForest_, farConifers_;
    mutable Cache<CoarseColumn> coarse_{4 * kMebibyte};
};

}  // namespace viewer
