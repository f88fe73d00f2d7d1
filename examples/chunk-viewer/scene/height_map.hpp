#pragma once

#include "world/world.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace viewer {

/// The ground and the canopy of every block column in a square of the world: enough to judge a view without meshing
/// anything. X and Z are in blocks from the centre of the square and Y from baseY(), so that moving the world
/// changes no rounding.
class HeightMap {
public:
    static constexpr int kReachBlocks = 320;

    enum class Cover : std::uint8_t { Void, Ground, Water, Foliage, Wall };
    struct Column {
        /// Nothing but air, or a plant one block high, lies from here up. 0 over a void.
        int top = 0;
        int ground = 0;  ///< The top of the highest solid cube, which may be a trunk or a sea bed.
        int canopy = 0;  ///< Foliage only: it fills the column from here to `top`.
        Cover cover = Cover::Void;
    };

    /// `centre` is the X and Z of a section's corner, in blocks. With `indoorY`, for a world with a roof, the map is
    /// of the floors under that height, and what is filled at that height is a wall.
    HeightMap(const World& world, const glm::ivec2& centre, std::optional<int> indoorY, unsigned threads);

    /// The lowest top, in the world.
    [[nodiscard]] int baseY() const { return baseY_; }
    [[nodiscard]] static bool holds(const glm::dvec2& at) {
        return at.x >= -kReachBlocks && at.x < kReachBlocks && at.y >= -kReachBlocks && at.y < kReachBlocks;
    }
    [[nodiscard]] const Column& at(const glm::dvec2& at) const {
        return columns_[index(static_cast<int>(at.x + kReachBlocks), static_cast<int>(at.y + kReachBlocks))];
    }

    /// Casts a fan of 64 rays along one bearing, between two slopes (rise over run), and returns the area of solid
    /// ground that they hit, in square blocks a radian. The solid quads that own a pixel grow with it.
    [[nodiscard]] double areaSeen(const glm::dvec3& eye, double yawRadians, double lowSlope, double highSlope) const;

private:
    static constexpr int kSide = 2 * kReachBlocks;
    static std::size_t index(int x, int z) { return static_cast<std::size_t>(z) * kSide + x; }

    std::vector<Column> columns_;
    int baseY_ = 0;
};

}  // namespace viewer
