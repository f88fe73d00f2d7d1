#include "bench/connectivity.hpp"

#include <gtest/gtest.h>
#include <glm/common.hpp>

namespace viewer::test {
namespace {

/// Solid but for a tunnel, which runs straight from each of these places on X and Z to the next.
SolidCells rockWithTunnel(std::initializer_list<glm::ivec2> bends) {
    SolidCells solid = SolidCells().set();
    glm::ivec2 at = *bends.begin();
    for (const glm::ivec2& bend : bends) {
        for (;; at += glm::sign(bend - at)) {
            solid.reset(at.x + 16 * 8 + 256 * at.y);
            if (at == bend) break;
        }
    }
    return solid;
}

bool leadsAlongX(const SolidCells& solid, int heading) {
    return (findConnectivity(solid)[heading][0] & 1) != 0;
}

TEST(CaveConnectivity, ASightLineNeverTurnsBack) {
    constexpr int kDownX = 1;
    constexpr int kDownZ = 4;
    const SolidCells step = rockWithTunnel({{0, 4}, {8, 4}, {8, 9}, {15, 9}});
    EXPECT_TRUE(leadsAlongX(step, 0));
    EXPECT_TRUE(leadsAlongX(step, kDownX | kDownZ));
    EXPECT_FALSE(leadsAlongX(step, kDownZ));
    EXPECT_FALSE(leadsAlongX(step, kDownX));

    const SolidCells detour = rockWithTunnel({{0, 4}, {5, 4}, {5, 9}, {10, 9}, {10, 4}, {15, 4}});
    for (int heading = 0; heading < kHeadings; ++heading) EXPECT_FALSE(leadsAlongX(detour, heading)) << heading;
}

}  // namespace
}  // namespace viewer::test
