// What streaming needs to know of a camera: what is in range, what matters most, and what detail it would draw.
#pragma once

#include "cull/view_camera.hpp"

#include <terracull/streamer.hpp>

namespace terracull::detail {

/// Columns of one level, along X and Z, inclusive.
struct ColumnArea {
    glm::ivec2 low{0};
    glm::ivec2 high{-1};

    [[nodiscard]] bool holds(int x, int z) const { return x >= low.x && x <= high.x && z >= low.y && z <= high.y; }
    [[nodiscard]] ColumnArea within(const ColumnArea& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }

    /// Calls `visit` with the X and Z of each column that `other` does not hold. It spends nothing on those it does.
    template <typename Visit>
    void forEachOutside(const ColumnArea& other, const Visit& visit) const {
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                if (other.holds(x, z)) {
                    x = other.high.x;
                } else {
                    visit(x, z);
                }
            }
        }
    }

    friend bool operator==(const ColumnArea&, const ColumnArea&) = default;
};

class StreamEye {
public:
    StreamEye() = default;
    /// Throws NoCamera.
    explicit StreamEye(const ViewCamera& camera);

    [[nodiscard]] const glm::dvec3& position() const { return eye_; }
    /// The columns of `level` that lie within `blocks` along both axes, and within the world.
    [[nodiscard]] ColumnArea area(double blocks, int level, const StreamerDesc& desc) const;

    [[nodiscard]] double distanceTo(const SectionPos& pos) const;
    /// The distance to a section, or the level distance to its column, in its own widths. Equal ones look as large.
    [[nodiscard]] double widthsTo(const SectionPos& pos) const { return distanceTo(pos) / pos.sizeBlocks(); }
    [[nodiscard]] double widthsToColumn(const SectionPos& column) const;
    [[nodiscard]] bool seesColumn(const SectionPos& column, const StreamerDesc& desc) const;
    /// Whether the view would draw the section's children, if it reached `leeway` times as far as it does.
    [[nodiscard]] bool wantsFiner(const SectionPos& pos, double leeway = 1.0) const;
    /// Whether an order of columns that was made for `other` is worth making again.
    [[nodiscard]] bool differsFrom(const StreamEye& other, int level) const;

private:
    glm::dvec3 eye_{0.0};
    glm::dvec3 anchor_{0.0};
    std::array<glm::vec4, 4> sides_{};
    LevelChoice levels_;
};

}  // namespace terracull::detail
