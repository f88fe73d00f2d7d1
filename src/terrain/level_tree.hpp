// Which sections stand in for which under level of detail. The CPU keeps only what does not depend on the camera:
// whether a section has all its children, and whether the sections above it have theirs.
#pragma once

#include <terracull/section.hpp>

#include <functional>
#include <unordered_map>

namespace terracull::detail {

class LevelTree {
public:
    /// Told the tree's bits of a resident section's record whenever they may have changed.
    using Listener = std::function<void(std::uint64_t key, std::uint32_t bits)>;
    static const std::uint32_t kRecordBits;

    LevelTree(int maxLevel, Listener listener) : maxLevel_(maxLevel), listener_(std::move(listener)) {}

    /// Does all that can fail before setResident(). Whether or not it does, call prune() afterwards.
    void makePlaceFor(const SectionPos& pos);
    /// The work is in proportion to the sections whose bits change.
    void setResident(const SectionPos& pos, bool resident);
    /// Forgets the place, and those above it, as far as nothing resident is in or under them.
    void prune(SectionPos pos) noexcept;
    /// A bit for each.
    [[nodiscard]] std::uint32_t residentChildren(const SectionPos& pos) const {
        const auto found = nodes_.find(sectionKey(pos));
        return found == nodes_.end() ? 0 : found->second.residentChildren;
    }
    /// Whether this resident section has resident ones under it that lack their own parents, or is such a one itself.
    [[nodiscard]] bool isBesideAGap(const SectionPos& pos) const;

private:
    /// What the sections above a node mean for it.
    enum class Above : std::uint8_t { Nothing, ParentWithAllChildren, Incomplete };

    /// There is a node for each resident section and for every place above one.
    struct Node {
        bool resident = false;
        std::uint8_t childNodes = 0;  // A bit each.
        std::uint8_t residentChildren = 0;
        Above above = Above::Nothing;
        Above passedDown = Above::Nothing;
    };

    Node& nodeAt(const SectionPos& pos) { return nodes_.at(sectionKey(pos)); }
    void refresh(const SectionPos& pos, Node& node);

    int maxLevel_;
    Listener listener_;
    std::unordered_map<std::uint64_t, Node> nodes_;
};

}  // namespace terracull::detail
