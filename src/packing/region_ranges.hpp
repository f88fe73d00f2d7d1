// Which commands belong to each region of an immediate list.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace terracull::detail {

struct CommandRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The first command (bits 0-23), the count (24-47) and the stamp of the list (48-63). Throws FieldOverflow.
std::uint64_t packRangeWord(const CommandRange& range, std::uint16_t stamp);

/// A word for each region. Only words with the current stamp count, so starting a list clears nothing.
class RegionRanges {
public:
    static constexpr std::uint32_t kMaxRegions = 1U << 20;

    void forgetAll();
    /// Throws LimitExceeded or FieldOverflow.
    void set(std::uint32_t region, const CommandRange& range);
    [[nodiscard]] std::optional<CommandRange> find(std::uint32_t region) const;

private:
    std::vector<std::uint64_t> words_;
    std::uint16_t stamp_ = 1;
};

}  // namespace terracull::detail
