#include "cull/view_boxes.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"

namespace terracull::detail {

void ViewBoxes::set(std::span<const WorldBox> boxes) {
    constexpr double kFarthest = 1e12;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = boxes[i].min[axis];
            const double high = boxes[i].max[axis];
            if (!(-kFarthest <= low && low <= high && high <= kFarthest)) {
                fail(ErrorCode::InvalidBounds, "box ", i, " runs from ", low, " to ", high, " along ", "xyz"[axis],
                     "; it must be in order, and within ", kFarthest);
            }
        }
    }
    fit(std::max({boxes.size(), boxes_.size(), mostBoxes_.get()}));
    mostBoxes_.note(boxes.size());
    boxes_.assign(boxes.begin(), boxes.end());
}

void ViewBoxes::fit(std::size_t boxes) {
    corners_.fit(boxes * 2 * sizeof(glm::vec4));
    answers_.fit(boxes * sizeof(std::uint32_t));
    keepRoomFor(packed_, 2 * boxes);
    keepRoomFor(boxes_, boxes);
}

void ViewBoxes::upload(StagingRing& ring, const layout::TcView& block) {
    const glm::dvec3 eye = glm::dvec3(block.anchor) + glm::dvec3(block.eye);
    packed_.clear();
    mostBoxes_.note(boxes_.size());
    if (mostBoxes_.endFrame()) fit(mostBoxes_.get());
    for (const WorldBox& box : boxes_) {
        // As much as paddedBox() adds to a section's box for rounding.
        const glm::dvec3 slack = 1e-6 * (glm::abs(box.min - eye) + glm::abs(box.max - eye) + 16.0);
        packed_.emplace_back(box.min - eye - slack, 0.0F);
        packed_.emplace_back(box.max - eye + slack, 0.0F);
    }
    ring.upload(corners_, 0, std::span<const glm::vec4>(packed_));
}

}  // namespace terracull::detail
