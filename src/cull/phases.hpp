// Passes and phases as indices.
#pragma once

#include <terracull/view.hpp>

#include <array>
#include <cstddef>

namespace terracull::detail {

inline constexpr std::size_t kEarly = 0;
inline constexpr std::size_t kLate = 1;

template <typename T>
using ByPhase = std::array<T, 2>;

/// Calls `visit` with kEarly, kLate or each in turn.
template <typename Visit>
void forEachPhase(Phase phase, Visit visit) {
    if (phase != Phase::Late) visit(kEarly);
    if (phase != Phase::Early) visit(kLate);
}

constexpr std::uint32_t indexOf(Pass pass) {
    return static_cast<std::uint32_t>(pass);
}

}  // namespace terracull::detail
