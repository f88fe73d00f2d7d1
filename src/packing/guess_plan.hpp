// Where a view has no history, and the rounds in which a guess looks there. Nothing here can cost a pixel.
#pragma once

#include "packing/layouts.hpp"

#include <optional>

namespace terracull::detail {

[[nodiscard]] glm::dvec3 moveBetween(const layout::TcView& earlier, const layout::TcView& view);

/// The part of `view` that was in `earlier` or its guard band. After a jump, that is nothing.
[[nodiscard]] layout::KnownRegion knownRegion(const layout::TcView& view, const layout::TcView& earlier,
                                              const glm::dvec3& earlierMove);
inline constexpr layout::KnownRegion kNothingKnown{};

/// About how much of the viewport lies outside the region, from 0 to 1.
[[nodiscard]] float unknownShare(const layout::KnownRegion& region);

/// The size of a guess's depth for a viewport of `size`. Those up to `largest` are all scaled alike, so that they fit
/// one texture.
[[nodiscard]] glm::ivec2 guessSize(const glm::ivec2& size, const glm::ivec2& largest, bool fromBoxes);

/// The rounds that draw. One more marks.
inline constexpr int kGuessRounds = 5;

/// Turns the block of a guess's camera into that of one round. `view` is the frame's own block, and `sections` the most
/// that a pass has.
[[nodiscard]] layout::TcView packGuessRound(layout::TcView guess, const layout::TcView& view, int round,
                                            std::uint32_t sections);

}  // namespace terracull::detail
