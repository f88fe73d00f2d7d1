// The shape of the built-in world, as pure functions of position.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace viewer {

inline constexpr int kSeaLevel = 64;  ///< The water's surface: a boundary between cells up to level 6.
inline constexpr int kMaxGroundHeight = 208;
/// Bounds the rise for one block along X plus that for one along Z. A test samples it.
inline constexpr int kMaxGroundSlope = 8;
inline constexpr int kMaxTreeHeight = 14;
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
