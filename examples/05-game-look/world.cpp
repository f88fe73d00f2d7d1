// A shore, with a stone hut that is open to the water and has a torch inside.
#include "world.hpp"

#include <example_support.h>
#include <glm/common.hpp>
#include <glm/packing.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace {

constexpr int kSeaLevel = 7;
constexpr glm::ivec3 kRoomMin{-9, 8, 1};
constexpr glm::ivec3 kRoomMax{-3, 10, 6};
constexpr glm::ivec3 kTorchCell{-4, 8, 5};

bool within(const glm::ivec3& cell, const glm::ivec3& min, const glm::ivec3& max) {
    return glm::all(glm::greaterThanEqual(cell, min)) && glm::all(glm::lessThanEqual(cell, max));
}

}  // namespace

Block blockAt(const glm::ivec3& cell) {
    if (within(cell, kRoomMin, kRoomMax)) return cell == kTorchCell ? kTorch : kAir;
    if (within(cell, kRoomMin - glm::ivec3(0, 3, 1), kRoomMax + 1)) return kStone;

    const int ground = exampleGroundHeight(cell.x, cell.z) / 3;
    if (cell.y < ground) return cell.y == ground - 1 && ground >= kSeaLevel ? kGrass : kSoil;

    const std::uint32_t luck = scramble(cell.x, cell.z);
    const bool reeds = ground < kSeaLevel && ground >= kSeaLevel - 2 && luck % 9 == 0;
    if (cell.y < kSeaLevel) return reeds ? kWetReed : kWater;
    if (cell.y == kSeaLevel && reeds) return kReed;
    return cell.y == ground && luck % 5 == 0 ? static_cast<Block>(kTuft + luck % kTuftCount) : kAir;
}

// A game would flood light from cell to cell. In one open room, distances give the same.
std::uint32_t lightAt(const glm::ivec3& cell) {
    const auto after = [](int steps) { return static_cast<std::uint32_t>(std::max(255 - 32 * steps, 0)); };
    if (!within(cell, kRoomMin, kRoomMax)) return after(0);
    const glm::ivec3 toTorch = glm::abs(cell - kTorchCell);
    return after(cell.x - kRoomMin.x + 1) | after(toTorch.x + toTorch.y + toTorch.z) << 8;
}

std::uint32_t grassColourAt(const glm::ivec3& cell) {
    const float dryness = glm::smoothstep(-4.0F, 12.0F, static_cast<float>(-cell.z));
    return glm::packUnorm4x8({glm::mix(glm::vec3(0.36F, 0.72F, 0.28F), glm::vec3(0.80F, 0.74F, 0.34F), dryness), 1.0F});
}
