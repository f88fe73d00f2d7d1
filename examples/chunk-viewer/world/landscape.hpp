// The shape of the built-in world, as pure functions of position.
#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace viewer {

inline constexpr int kSeaLevel = 63;  ///< Water lies below it. No coarse cell ends there.
inline constexpr float kConiferLine = 92.0F;
inline constexpr int kMaxGroundHeight = 208;
/// Bounds the rise for one block along X plus that for one along Z. A test samples it.
inline constexpr int kMaxGroundSlope = 8;
inline constexpr int kSoilDepth = 3;
inline constexpr int kMaxTreeHeight = 14;
inline constexpr int kWorldHeight = kMaxGroundHeight + kMaxTreeHeight;
inline constexpr int kMaxTreeRadius = 3;
inline constexpr int kTreeSpacing = 6;

enum class Cover : std::uint8_t { Grass, Sand, Gravel, Rock, Snow };

/// Blocks lie below it.
float groundHeight(int x, int z);
/// `slope` is rise over run.
Cover coverAt(int x, int z, float height, float slope);
/// 0 in open country, up to 1 in the thick of a forest.
float forestAt(int x, int z, float height);
bool conifersAt(int x, int z, float height);

/// Caves reach the surface only where they leave no water hanging and no tree standing on air.
inline bool cavesOpen(int ground, float forest) {
    return ground > kSeaLevel + 8 && forest == 0.0F;
}

/// Whether a layer of snow lies on ground of this cover.
bool snowLiesAt(int x, int z, float height, Cover cover);

/// The heights of `Side` by `Side` points, `step` blocks apart, and of one more row and column for slopes.
template <int Side>
class HeightGrid {
public:
    HeightGrid(int firstX, int firstZ, int step) : step_(static_cast<float>(step)) {
        for (int z = 0; z <= Side; ++z) {
            for (int x = 0; x <= Side; ++x) heights_[z][x] = groundHeight(firstX + x * step, firstZ + z * step);
        }
    }
    [[nodiscard]] float height(int x, int z) const { return heights_[z][x]; }
    [[nodiscard]] float slope(int x, int z) const {
        return std::hypot(height(x + 1, z) - height(x, z), height(x, z + 1) - height(x, z)) / step_;
    }

private:
    float step_;
    std::array<std::array<float, Side + 1>, Side + 1> heights_;
};

/// A square roof of slabs, on a post at each corner.
struct Shelter {
    static constexpr int kSide = 21;
    glm::ivec3 corner{0};  ///< The roof's lowest block.
};

/// The shelter whose roof comes within `reach` blocks of (x, z), for a reach of up to 8.
std::optional<Shelter> shelterNear(int x, int z, int reach);

struct Tree {
    enum class Species : std::uint8_t { Oak, Birch, Spruce };
    enum class Part : std::uint8_t { None, Leaves, Trunk };

    glm::ivec3 foot{0};
    int height = 0;
    Species species = Species::Oak;

    [[nodiscard]] Part partAt(const glm::ivec3& block) const;
};

/// The tree, if any, of one square of kTreeSpacing blocks.
std::optional<Tree> treeInPlot(int plotX, int plotZ);

/// Calls visit(tree) for each tree that may reach into the square of `size` blocks at (x, z).
template <typename Visit>
void forEachTree(int x, int z, int size, Visit visit) {
    const auto plot = [](int v) { return (v < 0 ? v - kTreeSpacing + 1 : v) / kTreeSpacing; };
    for (int plotZ = plot(z - kMaxTreeRadius); plotZ <= plot(z + size - 1 + kMaxTreeRadius); ++plotZ) {
        for (int plotX = plot(x - kMaxTreeRadius); plotX <= plot(x + size - 1 + kMaxTreeRadius); ++plotX) {
            if (const std::optional<Tree> tree = treeInPlot(plotX, plotZ)) visit(*tree);
        }
    }
}

}  // namespace viewer
