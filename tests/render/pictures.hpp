// Compares what Renderer::readColour() returns.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace viewer::test {

using Picture = std::vector<std::uint8_t>;

/// The share of pixels with a channel more than `tolerance` apart.
inline double shareDiffering(const Picture& a, const Picture& b, int tolerance = 2) {
    EXPECT_EQ(a.size(), b.size());
    int count = 0;
    for (std::size_t i = 0; i < a.size(); i += 3) {
        const int apart =
            std::max({std::abs(a[i] - b[i]), std::abs(a[i + 1] - b[i + 1]), std::abs(a[i + 2] - b[i + 2])});
        count += apart > tolerance ? 1 : 0;
    }
    return 3.0 * count / static_cast<double>(a.size());
}

}  // namespace viewer::test
