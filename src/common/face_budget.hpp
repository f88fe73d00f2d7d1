// What a view's settings say of a store's lists of faces.
#pragma once

#include <terracull/view.hpp>

namespace terracull::detail {

/// The most faces of one pass that a view draws one by one. At 0, the cluster and face stages are off.
[[nodiscard]] constexpr std::uint32_t faceBudgetOf(const ViewSettings& settings) {
    return settings.bypassFrustum ? 0 : settings.quadBudget;
}

[[nodiscard]] constexpr bool haveOneBudget(const ViewSettings& a, const ViewSettings& b) {
    return a.quadBudget == b.quadBudget;
}

[[nodiscard]] constexpr ViewSettings withoutLists(ViewSettings settings) {
    settings.quadBudget = 0;
    return settings;
}

}  // namespace terracull::detail
