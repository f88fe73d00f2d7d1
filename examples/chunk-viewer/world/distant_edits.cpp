#include "world/distant_edits.hpp"

#include <glm/vector_relational.hpp>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

/// The cells over and under a change go with it. Where the target's ground is a cell off, a tower would otherwise
/// float, or a pit keep a lid.
void copyChanges(const LevelCells& before, const LevelCells& after, const LevelTarget& target) {
    constexpr std::size_t kLayer = SectionCells::index(-1, 0, -1);
    const auto changed = [&](std::size_t i) {
        return i < before.blocks->values.size() && before.blocks->values[i] != after.blocks->values[i];
    };
    for (std::size_t i = 0; i < before.blocks->values.size(); ++i) {
        const bool copied = changed(i) || changed(i + kLayer) || (i >= kLayer && changed(i - kLayer));
        if (copied) target.blocks.values[i] = after.blocks->values[i];
        if (target.light != nullptr && (copied || before.light->values[i] != after.light->values[i]))
            target.light->values[i] = after.light->values[i];
    }
}

}  // namespace

bool liesIn(const SectionPos& pos, const glm::ivec3& block, int margin) {
    const glm::ivec3 first = glm::ivec3(pos.x, pos.y, pos.z) * kSectionSize;
    return glm::all(glm::greaterThanEqual(block >> pos.level, first - margin)) &&
           glm::all(glm::lessThan(block >> pos.level, first + kSectionSize + margin));
}

void DistantEdits::apply(const SectionPos& pos, const LevelTarget& target) const {
    const Ids ids = target.ids();
    std::array<LevelCells, 8> children;
    for (int i = 0; i < 8; ++i) fill(pos.child(i), false, children[i].emplace(ids));
    const LevelCells before = halveEight(children, table, ids, kDaylight);
    for (int i = 0; i < 8; ++i) {
        const SectionPos child = pos.child(i);
        if (std::ranges::none_of(edits, [&](const Edit& edit) { return liesIn(child, edit.block, 1); })) continue;
        const LevelTarget cells{*children[i].blocks, children[i].light.get()};
        if (child.level == 0) {
            fill(child, true, cells);
        } else {
            apply(child, cells);
        }
    }
    copyChanges(before, halveEight(children, table, ids, kDaylight), target);
}

}  // namespace viewer
