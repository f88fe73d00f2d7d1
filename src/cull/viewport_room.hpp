#pragma once

#include <terracull/camera.hpp>

#include <glm/common.hpp>

namespace terracull::detail {

/// What a view sizes its textures for: its largest viewport so far, so that one which changes in every frame allocates
/// nothing. A viewport that stays under half of that for some seconds takes its place.
class ViewportRoom {
public:
    /// Call once a frame.
    void fit(const Viewport& viewport) {
        const glm::ivec2 size(viewport.width, viewport.height);
        steadyFrames_ = size == lastSize_ ? std::min(steadyFrames_ + 1, kSteadyFrames) : 0;
        lastSize_ = size;
        const bool shrinks = steadyFrames_ == kSteadyFrames && 2 * areaOf(size) < areaOf(size_);
        size_ = glm::max(size, shrinks ? glm::ivec2(1) : size_);
        corner_ = glm::max(size + glm::ivec2(viewport.x, viewport.y), shrinks ? glm::ivec2(1) : corner_);
    }

    [[nodiscard]] const glm::ivec2& size() const { return size_; }
    /// For a texture in which the viewport keeps its place.
    [[nodiscard]] const glm::ivec2& corner() const { return corner_; }
    [[nodiscard]] std::size_t pixels() const { return areaOf(size_); }

private:
    static constexpr int kSteadyFrames = 240;

    static std::size_t areaOf(const glm::ivec2& size) { return static_cast<std::size_t>(size.x) * size.y; }

    glm::ivec2 size_{1};
    glm::ivec2 corner_{1};
    glm::ivec2 lastSize_{0};
    int steadyFrames_ = 0;
};

}  // namespace terracull::detail
