#pragma once

#include <terracull/section.hpp>

namespace terracull::detail {

/// Whether sectionKey() takes it.
[[nodiscard]] bool hasKey(const SectionPos& pos) noexcept;

}  // namespace terracull::detail
