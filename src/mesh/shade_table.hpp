// The light and tint of one layer's quads, with each shade and each set of four kept once.
#pragma once

#include <terracull/mesh.hpp>

#include "mesh/one_piece.hpp"

#include <bit>

namespace terracull::detail {

/// Where a quad's data has its light, or in a shaded layer its index into `cornerShades`.
inline constexpr int kLightShift = 16;

/// Numbers 64-bit keys in the order in which they first turn up. It is a hash table with linear probing.
class Numbering {
public:
    Numbering() = default;
    Numbering(const Numbering&) = delete;
    Numbering& operator=(const Numbering&) = delete;

    /// Throws LimitExceeded for a key whose number would not fit 16 bits.
    std::uint16_t numberOf(std::uint64_t key) {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        auto slot = static_cast<std::uint32_t>(key * kGoldenRatio >> shift_);
        for (; slots_[slot] != 0; slot = (slot + 1) & (2 * capacity_ - 1)) {
            if (keys_[slots_[slot] - 1] == key) return static_cast<std::uint16_t>(slots_[slot] - 1);
        }
        if (count_ == capacity_) return addToLarger(key);
        keys_[count_] = key;
        slots_[slot] = ++count_;
        return static_cast<std::uint16_t>(count_ - 1);
    }

    [[nodiscard]] std::span<const std::uint64_t> keys() const { return {keys_, count_}; }

private:
    TERRACULL_ONE_PIECE std::uint16_t addToLarger(std::uint64_t key);

    /// Most layers fit this, and so need no allocation.
    static constexpr std::uint32_t kFirstCapacity = 256;
    std::array<std::uint64_t, kFirstCapacity> firstKeys_;
    std::array<std::uint32_t, std::size_t{2} * kFirstCapacity> firstSlots_{};
    std::vector<std::uint64_t> moreKeys_;
    std::vector<std::uint32_t> moreSlots_;

    std::uint64_t* keys_ = firstKeys_.data();
    std::uint32_t* slots_ = firstSlots_.data();  ///< One more than a key's number, or 0.
    std::uint32_t count_ = 0;
    std::uint32_t capacity_ = kFirstCapacity;  ///< In keys. There are twice as many slots.
    int shift_ = std::countl_zero(std::uint64_t{kFirstCapacity});
};

class ShadeTable {
public:
    /// The index of these in `cornerShades`. Throws LimitExceeded if one does not fit 16 bits.
    std::uint16_t indexOf(const QuadShades& shades) {
        std::uint64_t corners = 0;
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            corners |= std::uint64_t{shades_.numberOf(std::bit_cast<std::uint64_t>(shades[i]))} << 16 * i;
        }
        return corners_.numberOf(corners);
    }
    /// The same for a quad that has one shade all over, as most have.
    std::uint16_t indexOfFlat(Shade shade) {
        if (lastFlatIndex_ < 0 || std::bit_cast<std::uint64_t>(shade) != lastFlat_) findFlat(shade);
        return static_cast<std::uint16_t>(lastFlatIndex_);
    }
    void copyTo(SectionMesh::LayerMesh& mesh) const;

private:
    TERRACULL_ONE_PIECE void findFlat(Shade shade);

    Numbering shades_;
    Numbering corners_;
    std::uint64_t lastFlat_ = 0;
    int lastFlatIndex_ = -1;
};

using ShadeTables = std::array<ShadeTable, kLayerCount>;

}  // namespace terracull::detail
