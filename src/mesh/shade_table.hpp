// The light and tint of one layer's quads, with each shade and each set of four kept once.
#pragma once

#include <terracull/mesh.hpp>

#include <bit>

namespace terracull::detail {

/// Where a quad's data has its light, or in a shaded layer its index into `cornerShades`.
inline constexpr int kLightShift = 16;

/// Numbers 64-bit keys in the order in which they first turn up.
class Numbering {
public:
    /// Throws LimitExceeded for a key whose number would not fit 16 bits.
    std::uint16_t numberOf(std::uint64_t key) {
        if (!slots_.empty()) {
            for (std::size_t slot = homeOf(key); slots_[slot] != 0; slot = (slot + 1) & mask_) {
                if (keys_[slots_[slot] - 1] == key) return static_cast<std::uint16_t>(slots_[slot] - 1);
            }
        }
        return add(key);
    }
    [[nodiscard]] std::span<const std::uint64_t> keys() const { return keys_; }

private:
    [[nodiscard]] std::size_t homeOf(std::uint64_t key) const {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>(key * kGoldenRatio >> shift_);
    }
    std::uint16_t add(std::uint64_t key);
    void place(std::size_t number);

    std::vector<std::uint64_t> keys_;
    std::vector<std::uint32_t> slots_;  ///< One more than a key's number, or 0.
    std::size_t mask_ = 0;
    int shift_ = 0;
};

class ShadeTable {
public:
    /// The index of these in `cornerShades`.
    std::uint16_t indexOf(const QuadShades& shades) {
        std::array<std::uint16_t, 4> corners{};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            corners[corner] = shades_.numberOf(std::bit_cast<std::uint64_t>(shades[corner]));
        }
        return corners_.numberOf(std::bit_cast<std::uint64_t>(corners));
    }
    /// The same for a quad that has one shade all over, as most have.
    std::uint16_t indexOfFlat(Shade shade) {
        const auto key = std::bit_cast<std::uint64_t>(shade);
        if (lastFlatIndex_ < 0 || key != lastFlat_) {
            lastFlat_ = key;
            lastFlatIndex_ = corners_.numberOf(shades_.numberOf(key) * std::uint64_t{0x0001000100010001});
        }
        return static_cast<std::uint16_t>(lastFlatIndex_);
    }
    void copyTo(SectionMesh::LayerMesh& mesh) const;

private:
    Numbering shades_;
    Numbering corners_;
    std::uint64_t lastFlat_ = 0;
    int lastFlatIndex_ = -1;
};

using ShadeTables = std::array<ShadeTable, kLayerCount>;

}  // namespace terracull::detail
