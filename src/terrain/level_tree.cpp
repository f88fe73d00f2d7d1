#include "terrain/level_tree.hpp"

#include "packing/layouts.hpp"

namespace terracull::detail {
namespace {

std::uint8_t bitInParent(const SectionPos& pos) {
    return 1U << pos.indexInParent();
}

}  // namespace

const std::uint32_t LevelTree::kRecordBits = layout::kHasParent | layout::kHasAllChildren | layout::kWaiting;

void LevelTree::makePlaceFor(const SectionPos& pos) {
    if (maxLevel_ == 0 || nodes_.contains(sectionKey(pos))) return;
    if (pos.level < maxLevel_) makePlaceFor(pos.parent());
    Node& node = nodes_[sectionKey(pos)];
    if (pos.level == maxLevel_) return;
    Node& parent = nodeAt(pos.parent());
    parent.childNodes |= bitInParent(pos);
    node.above = parent.passedDown;
    node.passedDown = node.above == Above::Nothing ? Above::Nothing : Above::Incomplete;
}

void LevelTree::refresh(const SectionPos& pos, Node& node) {
    const bool hasAllChildren = node.residentChildren == UINT8_MAX;
    Above passedDown = node.above == Above::Nothing ? Above::Nothing : Above::Incomplete;
    if (node.resident) {
        listener_(sectionKey(pos), (node.above == Above::ParentWithAllChildren ? layout::kHasParent : 0U) |
                                       (node.above == Above::Incomplete ? layout::kWaiting : 0U) |
                                       (hasAllChildren ? layout::kHasAllChildren : 0U));
        passedDown =
            hasAllChildren && node.above != Above::Incomplete ? Above::ParentWithAllChildren : Above::Incomplete;
    }
    if (passedDown == node.passedDown) return;
    node.passedDown = passedDown;
    for (int i = 0; i < kSectionChildren; ++i) {
        if ((node.childNodes >> i & 1) == 0) continue;
        Node& child = nodeAt(pos.child(i));
        child.above = passedDown;
        refresh(pos.child(i), child);
    }
}

void LevelTree::prune(SectionPos pos) noexcept {
    for (std::uint8_t goneChild = 0; pos.level <= maxLevel_; pos = pos.parent()) {
        if (const auto found = nodes_.find(sectionKey(pos)); found != nodes_.end()) {
            Node& node = found->second;
            node.childNodes &= ~goneChild;
            if (node.resident || node.childNodes != 0) return;
            nodes_.erase(found);
        }
        goneChild = bitInParent(pos);
    }
}

bool LevelTree::isBesideAGap(const SectionPos& pos) const {
    if (maxLevel_ == 0) return false;
    const Node& node = nodes_.at(sectionKey(pos));
    return node.childNodes != node.residentChildren ||
           (node.above != Above::Nothing && !nodes_.at(sectionKey(pos.parent())).resident);
}

void LevelTree::setResident(const SectionPos& pos, bool resident) {
    if (maxLevel_ == 0) return;
    Node& node = nodeAt(pos);
    node.resident = resident;
    if (pos.level < maxLevel_) {
        Node& parent = nodeAt(pos.parent());
        parent.residentChildren = (parent.residentChildren & ~bitInParent(pos)) | (resident ? bitInParent(pos) : 0);
        refresh(pos.parent(), parent);
    }
    refresh(pos, node);
}

}  // namespace terracull::detail
