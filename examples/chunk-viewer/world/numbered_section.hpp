// The blocks of a section from before Minecraft 1.13, as the game and the mods that widen its ids store them.
#pragma once

#include "world/column.hpp"
#include "world/nbt.hpp"

namespace viewer {

class NumberedSection {
public:
    /// Keeps a member of the section, if it is one that holds numbered blocks.
    bool take(std::string_view name, const Nbt& value);
    [[nodiscard]] bool hasBlocks() const { return low_ || wide_; }
    /// Whether it has arrays that mean nothing without blocks.
    [[nodiscard]] bool hasOtherParts() const { return add_ || add2_ || top_ || data_ || wideData_ || palette_; }

    /// Writes idOf(number, data nibble) for each cell. Throws WorldError.
    template <typename IdOf>
    void unpack(IdOf idOf, BlockId* out) const {
        const States states = readStates();
        // Asking for a wide number takes a lock, so the answers are remembered. State 0 is air.
        constexpr std::size_t kRemembered = 251;
        std::array<std::pair<std::uint32_t, BlockId>, kRemembered> remembered{};
        std::pair<std::uint32_t, BlockId> last{0, kAir};
        for (const std::uint32_t state : states) {
            if (state != last.first) {
                auto& known = remembered[state % kRemembered];
                if (known.first != state)
                    known = {state, idOf(static_cast<int>(state >> 4), static_cast<int>(state & 15))};
                last = known;
            }
            *out++ = last.second;
        }
    }

private:
    using States = std::array<std::uint32_t, kSectionBlocks>;  ///< Each is a number * 16 + its data nibble.
    [[nodiscard]] States readStates() const;

    std::optional<Nbt> low_, add_, add2_, top_;  // Bits 0, 8, 12 and 16 of the number, and up.
    std::optional<Nbt> data_;
    std::optional<Nbt> wide_, wideData_;  // Sixteen bits each. They replace the others.
    std::optional<Nbt> palette_;          // With it, `low_` and `data_` together are an index.
};

}  // namespace viewer
