// The boxes that the game asks a view about.
#pragma once

#include "gl/staging_ring.hpp"
#include "packing/layouts.hpp"

#include <terracull/view.hpp>

#include <vector>

namespace terracull::detail {

class ViewBoxes {
public:
    explicit ViewBoxes(const Device& gl) : corners_(gl, "terracull boxes"), answers_(gl, "terracull box answers") {}

    /// Throws InvalidBounds, LimitExceeded or OutOfMemory.
    void set(std::span<const WorldBox> boxes);
    /// Uploads them as the block's eye sees them.
    void upload(StagingRing& ring, const layout::TcView& block);

    [[nodiscard]] std::size_t size() const { return boxes_.size(); }
    [[nodiscard]] const Buffer& corners() const { return corners_; }
    [[nodiscard]] const Buffer& answers() const { return answers_; }
    [[nodiscard]] std::size_t bytes() const { return corners_.bytes() + answers_.bytes(); }

private:
    void fit(std::size_t boxes);

    std::vector<WorldBox> boxes_;
    std::vector<glm::vec4> packed_;
    RecentPeak mostBoxes_;
    Buffer corners_;
    Buffer answers_;
};

}  // namespace terracull::detail
