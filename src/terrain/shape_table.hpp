// The shapes that meshes name: checked, packed for the GPU, and boxed for the bounds of the sections that use them.
#pragma once

#include <terracull/mesh.hpp>

#include <glm/vec4.hpp>

#include <atomic>
#include <functional>

namespace terracull::detail {

class ShapeTable {
public:
    using Upload = std::function<void(std::span<const glm::uvec4> packed)>;

    /// Whether any of them needs TerrainDesc::freeCorners. Throws InvalidArgument.
    [[nodiscard]] static bool anyIsFree(std::span<const Shape> shapes);

    explicit ShapeTable(bool freeCorners) : freeCorners_(freeCorners) {}

    /// Returns the index of the first. Throws InvalidArgument, LimitExceeded or what `upload` does, and is then
    /// unchanged.
    std::uint32_t add(std::span<const Shape> shapes, const Upload& upload);

    /// Any thread may call these two.
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool allowsFreeCorners() const { return freeCorners_; }

    [[nodiscard]] bool anyLeavesItsCell() const { return anyLeaves_; }
    /// The box around a shape and its cell, from that cell's corner.
    [[nodiscard]] const Bounds& reachOf(std::uint32_t shape) const { return reaches_[shape]; }

private:
    bool freeCorners_;
    bool anyLeaves_ = false;
    std::atomic<std::uint32_t> size_ = 0;
    std::vector<Bounds> reaches_;
};

[[nodiscard]] inline bool leavesItsCell(const Bounds& reach) {
    return reach.min != glm::vec3(0.0F) || reach.max != glm::vec3(1.0F);
}

}  // namespace terracull::detail
