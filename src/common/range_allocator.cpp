// Two-level segregated fit: M. Masmano, I. Ripoll, A. Crespo and J. Real, "TLSF: a new dynamic memory allocator for
// real-time systems" (2004). The space past the last live range is in no bin, which is how it comes to be used last.
#include <terracull/range_allocator.hpp>

#include "common/fail.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace terracull {
namespace {

constexpr std::uint32_t kNone = 0xFFFFFFFF;

// Each power of two, a level, is cut into 32 bins. Sizes below 64 have a bin each.
constexpr std::uint32_t kBinBits = 5;
constexpr std::uint32_t kBinsPerLevel = 1U << kBinBits;
constexpr std::uint32_t kLevels = 32 - kBinBits + 1;

std::uint32_t binOf(std::uint32_t size) {
    if (size < kBinsPerLevel) return size;
    const auto shift = static_cast<std::uint32_t>(std::bit_width(size)) - 1 - kBinBits;
    return shift * kBinsPerLevel + (size >> shift);
}

/// A live range or a hole. Two holes are never neighbours, and the last node is never a hole.
struct Node {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t below = kNone;
    std::uint32_t above = kNone;
    std::uint32_t previousInBin = kNone;
    std::uint32_t nextInBin = kNone;  ///< Also chains the spare nodes.
    std::uint32_t generation = 0;
    bool live = false;
};

[[noreturn]] void failAsStale(const RangeAllocator::Range& range) {
    detail::fail(ErrorCode::StaleHandle, "the range of size ", range.size, " at offset ", range.offset,
                 " was freed already or belongs to another allocator");
}

}  // namespace

struct RangeAllocator::Impl {
    std::uint32_t capacity = 0;
    std::uint32_t used = 0;
    std::uint32_t end = 0;
    std::uint32_t last = kNone;
    std::uint32_t spare = kNone;
    std::uint32_t nextGeneration = 0;
    std::uint32_t levelsInUse = 0;
    std::array<std::uint32_t, kLevels> binsInUse{};
    std::array<std::uint32_t, std::size_t{kLevels} * kBinsPerLevel> firstInBin{};
    std::vector<Node> nodes;

    Impl() {
        firstInBin.fill(kNone);
        // Each allocator counts from its own start, so that it refuses another's range of the same place and size.
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        nextGeneration = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(this) * kGoldenRatio >> 32);
    }

    std::uint32_t takeNode() {
        if (spare == kNone) {
            nodes.emplace_back();
            return static_cast<std::uint32_t>(nodes.size() - 1);
        }
        const std::uint32_t index = spare;
        spare = nodes[index].nextInBin;
        return index;
    }

    /// Takes a node out of the order by offset, and keeps it for reuse.
    void dropNode(std::uint32_t index) {
        Node& node = nodes[index];
        if (node.below != kNone) nodes[node.below].above = node.above;
        (node.above != kNone ? nodes[node.above].below : last) = node.below;
        node.nextInBin = spare;
        spare = index;
    }

    void addToBin(std::uint32_t index) {
        Node& node = nodes[index];
        const std::uint32_t bin = binOf(node.size);
        node.previousInBin = kNone;
        node.nextInBin = firstInBin[bin];
        if (node.nextInBin != kNone) nodes[node.nextInBin].previousInBin = index;
        firstInBin[bin] = index;
        binsInUse[bin / kBinsPerLevel] |= 1U << bin % kBinsPerLevel;
        levelsInUse |= 1U << bin / kBinsPerLevel;
    }

    void removeFromBin(std::uint32_t index) {
        const Node& node = nodes[index];
        const std::uint32_t bin = binOf(node.size);
        if (node.nextInBin != kNone) nodes[node.nextInBin].previousInBin = node.previousInBin;
        (node.previousInBin != kNone ? nodes[node.previousInBin].nextInBin : firstInBin[bin]) = node.nextInBin;
        if (firstInBin[bin] != kNone) return;
        binsInUse[bin / kBinsPerLevel] &= ~(1U << bin % kBinsPerLevel);
        if (binsInUse[bin / kBinsPerLevel] == 0) levelsInUse &= ~(1U << bin / kBinsPerLevel);
    }

    /// Every hole of a later bin fits. Of the size's own bin only the first is tried, to keep the time constant.
    [[nodiscard]] std::uint32_t findHole(std::uint32_t size) const {
        const std::uint32_t bin = binOf(size);
        if (firstInBin[bin] != kNone && nodes[firstInBin[bin]].size >= size) return firstInBin[bin];
        std::uint32_t level = bin / kBinsPerLevel;
        std::uint32_t bins = binsInUse[level] & ~1U << bin % kBinsPerLevel;
        if (bins == 0) {
            const std::uint32_t levels = levelsInUse & ~1U << level;
            if (levels == 0) return kNone;
            level = std::countr_zero(levels);
            bins = binsInUse[level];
        }
        return firstInBin[level * kBinsPerLevel + std::countr_zero(bins)];
    }

    /// Takes a hole out of its bin and leaves what is past `size` behind as a new one.
    void cutHole(std::uint32_t index, std::uint32_t size) {
        // The only step that can throw comes first.
        const std::uint32_t rest = nodes[index].size > size ? takeNode() : kNone;
        removeFromBin(index);
        if (rest == kNone) return;
        Node& node = nodes[index];
        nodes[rest] = {.offset = node.offset + size, .size = node.size - size, .below = index, .above = node.above};
        nodes[node.above].below = rest;
        node.above = rest;
        node.size = size;
        addToBin(rest);
    }

    std::uint32_t append(std::uint32_t size) {
        const std::uint32_t index = takeNode();
        nodes[index] = {.offset = end, .size = size, .below = last};
        if (last != kNone) nodes[last].above = index;
        last = index;
        end += size;
        return index;
    }

    void absorbIfHole(Node& node, std::uint32_t neighbour) {
        if (neighbour == kNone || nodes[neighbour].live) return;
        removeFromBin(neighbour);
        node.offset = std::min(node.offset, nodes[neighbour].offset);
        node.size += nodes[neighbour].size;
        dropNode(neighbour);
    }

    [[nodiscard]] bool isLive(const Range& range) const {
        if (range.node >= nodes.size()) return false;
        const Node& node = nodes[range.node];
        return node.live && node.generation == range.generation && node.offset == range.offset &&
               node.size == range.size;
    }
};

RangeAllocator::RangeAllocator(std::uint32_t capacity) {
    resize(capacity);
}

// An allocator that was moved from has no Impl, and acts as one of capacity 0.
RangeAllocator::RangeAllocator(RangeAllocator&&) noexcept = default;
RangeAllocator& RangeAllocator::operator=(RangeAllocator&&) noexcept = default;
RangeAllocator::~RangeAllocator() = default;

std::optional<RangeAllocator::Range> RangeAllocator::allocate(std::uint32_t size) {
    if (size == 0) detail::fail(ErrorCode::InvalidArgument, "a range's size is 0; it must be at least 1");
    if (!impl_) return std::nullopt;
    std::uint32_t index = impl_->findHole(size);
    if (index != kNone) {
        impl_->cutHole(index, size);
    } else if (size <= impl_->capacity - impl_->end) {
        index = impl_->append(size);
    } else {
        return std::nullopt;
    }
    Node& node = impl_->nodes[index];
    node.live = true;
    node.generation = impl_->nextGeneration++;
    impl_->used += size;
    return Range{node.offset, size, index, node.generation};
}

void RangeAllocator::free(const Range& range) {
    if (!impl_ || !impl_->isLive(range)) failAsStale(range);
    Node& node = impl_->nodes[range.node];
    node.live = false;
    impl_->used -= range.size;
    impl_->absorbIfHole(node, node.below);
    impl_->absorbIfHole(node, node.above);
    if (node.above == kNone) {
        impl_->end = node.offset;
        impl_->dropNode(range.node);
    } else {
        impl_->addToBin(range.node);
    }
}

RangeAllocator::Range RangeAllocator::slideDown(const Range& range) {
    if (!impl_ || !impl_->isLive(range)) failAsStale(range);
    const std::uint32_t below = impl_->nodes[range.node].below;
    if (below == kNone || impl_->nodes[below].live) return range;

    // The two nodes trade parts, and then the upper one is freed.
    Node& lower = impl_->nodes[below];
    Node& upper = impl_->nodes[range.node];
    impl_->removeFromBin(below);
    std::swap(lower.size, upper.size);
    upper.offset = lower.offset + lower.size;
    lower.live = true;
    lower.generation = impl_->nextGeneration++;
    impl_->used += upper.size;
    free({upper.offset, upper.size, range.node, upper.generation});
    return {lower.offset, lower.size, below, lower.generation};
}

void RangeAllocator::resize(std::uint32_t capacity) {
    if (capacity < end()) {
        detail::fail(ErrorCode::InvalidArgument, "a capacity of ", capacity, " is too small; live ranges end at ",
                     end());
    }
    if (!impl_) impl_ = std::make_unique<Impl>();
    impl_->capacity = capacity;
}

std::uint32_t RangeAllocator::capacity() const noexcept {
    return impl_ ? impl_->capacity : 0;
}

std::uint32_t RangeAllocator::used() const noexcept {
    return impl_ ? impl_->used : 0;
}

std::uint32_t RangeAllocator::end() const noexcept {
    return impl_ ? impl_->end : 0;
}

}  // namespace terracull
