// Which sections stand in for which under level of detail. The CPU keeps only what does not depend on the camera:
// whether a section has all its children, and whether the sections above it have theirs.
#pragma once

#include <terracull/section.hpp>

#include <functional>
#include <unordered_map>

namespace terracull::detail {

constexpr int kChildren = 8;

constexpr SectionPos parentOf(const SectionPos& pos) {
    return {pos.x >> 1, pos.y >> 1, pos.z >> 1, pos.level + 1};
}

constexpr SectionPos childOf(const SectionPos& pos, int child) {
    return {2 * pos.x + (child & 1), 2 * pos.y + (child >> 1 & 1), 2 * pos.z + (child >> 2), pos.level - 1};
}

inline glm::ivec3 originOf(const SectionPos& pos) {
    return glm::ivec3(pos.x, pos.y, pos.z) * (kSectionSize << pos.level);
}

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
