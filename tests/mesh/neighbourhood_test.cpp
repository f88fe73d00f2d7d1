// Where a section lies among others: its parent and children, those that a block touches, and its shell.
#include <terracull/mesh.hpp>

#include <gtest/gtest.h>

namespace terracull {
namespace {

TEST(Neighbourhood, ChildrenFillTheirParent) {
    for (const SectionPos parent : {SectionPos{0, 0, 0, 1}, {-3, -1, 7, 4}}) {
        for (int i = 0; i < kSectionChildren; ++i) {
            const SectionPos child = parent.child(i);
            EXPECT_EQ(child.parent(), parent);
            EXPECT_EQ(child.indexInParent(), i);
            EXPECT_EQ(child.origin(),
                      parent.origin() + glm::ivec3(i & 1, i >> 1 & 1, i >> 2) * (parent.sizeBlocks() / 2));
        }
    }
}

TEST(Neighbourhood, ABlockTouchesTheSectionsWhoseShellsHoldIt) {
    for (const int level : {0, 2}) {
        const int cell = 1 << level;
        for (int at = -150; at < 150; ++at) {
            const SectionRange range = sectionsTouching(glm::ivec3(at), glm::ivec3(at), level);
            for (int section = -12; section < 12; ++section) {
                const auto holds = [&](int cellsAbove) {
                    const int cellsBelow = 2 * cellsAbove;
                    return at >= (section * 16 - 1 - cellsBelow) * cell && at < (section * 16 + 17 + cellsAbove) * cell;
                };
                EXPECT_EQ(section >= range.low.x && section <= range.high.x, holds(0));
                EXPECT_EQ(section >= range.low.y && section <= range.high.y, holds(level > 0 ? 1 : 0));
            }
        }
    }
    EXPECT_THROW(sectionsTouching({}, {}, 8), Error);
}

TEST(Neighbourhood, GatheringTakesEachCellFromItsOwnSection) {
    const auto valueAt = [](int x, int y, int z) {
        return static_cast<std::uint32_t>(1000000 + x + 64 * z + 4096 * y);
    };
    std::vector<std::array<std::uint32_t, 4096>> stored(kSectionNeighbourhood);
    std::array<const std::uint32_t*, kSectionNeighbourhood> sections{};
    for (int i = 0; i < 27; ++i) {
        for (int cell = 0; cell < 4096; ++cell) {
            stored[i][cell] = valueAt((i % 3 - 1) * 16 + cell % 16, (i / 9 - 1) * 16 + cell / 256,
                                      (i / 3 % 3 - 1) * 16 + cell / 16 % 16);
        }
        sections[i] = stored[i].data();
    }
    sections[13 + 1 - 9] = nullptr;
    const SectionChannels cells = gatherSection(sections, 7);
    for (int i = 0; i < 18 * 18 * 18; ++i) {
        const glm::ivec3 at(i % 18 - 1, i / 324 - 1, i / 18 % 18 - 1);
        const bool absent = at.x == 16 && at.y == -1 && at.z >= 0 && at.z < 16;
        ASSERT_EQ(cells.at(at.x, at.y, at.z), absent ? 7 : valueAt(at.x, at.y, at.z));
    }
    EXPECT_EQ(gatherSection(std::array<const BlockId*, kSectionNeighbourhood>{}, 3).at(16, 0, -1), 3);
}

}  // namespace
}  // namespace terracull
