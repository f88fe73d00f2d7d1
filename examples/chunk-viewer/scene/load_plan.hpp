// The geometry of loading: which columns are in range, which come first, and when detail is no longer needed.
#pragma once

#include "world/world.hpp"

#include <terracull/camera.hpp>

#include <glm/vec2.hpp>

namespace viewer {

/// A rectangle of level 0 columns, inclusive.
struct Area {
    glm::ivec2 min{0};
    glm::ivec2 max{-1};

    /// The columns of `extent` within `radiusChunks` of `eye` along X and Z.
    static Area around(const glm::dvec3& eye, int radiusChunks, const Extent& extent);

    /// Whether the section's footprint, at any level, overlaps the area grown by `marginChunks`.
    [[nodiscard]] bool touches(const terracull::SectionPos& pos, int marginChunks = 0) const;
    /// How many columns of `level` it touches.
    [[nodiscard]] std::size_t columns(int level) const;

    friend bool operator==(const Area&, const Area&) = default;
};

/// The highest level worth having: the one whose sections span the radius in 8 to 16 steps.
int levelForRadius(int radiusChunks);

terracull::SectionPos parentOf(const terracull::SectionPos& pos);
terracull::SectionPos childOf(const terracull::SectionPos& pos, int child);

/// What loading needs to know of a camera.
class Sight {
public:
    Sight() = default;
    explicit Sight(const terracull::Camera& camera);

    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    /// The distance from the eye to the nearest point of a section, in blocks.
    [[nodiscard]] double distanceTo(const terracull::SectionPos& pos) const;
    /// The most pixels that a cell of the section can span at the centre of the view.
    [[nodiscard]] double cellPixels(const terracull::SectionPos& pos) const;
    /// Lower loads sooner: the level distance to a column in its own widths, and more if it is out of view.
    [[nodiscard]] double columnRank(const terracull::SectionPos& column, const Extent& extent) const;
    /// Whether the columns' order is worth working out again.
    [[nodiscard]] bool turnedFrom(const Sight& other) const;

private:
    glm::dvec3 eye_{0.0};
    glm::dvec3 anchor_{0.0};
    std::array<glm::vec4, 4> sides_{};
    double pixelsPerBlock_ = 0.0;  ///< Under perspective, at a distance of one block.
    bool perspective_ = true;
};

}  // namespace viewer
