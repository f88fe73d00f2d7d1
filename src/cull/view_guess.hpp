// What one view keeps for its guesses: a small camera of its own, the depth that is drawn through it, and whether this
// frame needs one.
#pragma once

#include "cull/pyramid_builder.hpp"
#include "cull/view_frame.hpp"
#include "packing/guess_plan.hpp"

namespace terracull::detail {

class ViewGuess {
public:
    /// Throws OutOfMemory.
    ViewGuess(const Device& gl, StagingRing& ring);

    /// Decides whether the frame, whose plan is laid, needs a guess. Throws LimitExceeded or OutOfMemory.
    void beginFrame(const ViewFrame& frame, const ViewSettings& settings, const layout::TcView& block);
    /// The view has lost its history.
    void forget() noexcept { earlier_.reset(); }
    /// The late phase is about to give this view a history.
    void beginLate(const ViewFrame& frame);
    /// Uploads the camera for one round.
    void beginRound(const ViewFrame& frame, int round);

    /// Whether a turn or a jump would be met by one.
    [[nodiscard]] bool isPossible() const { return possible_; }
    [[nodiscard]] bool isDue() const { return due_; }
    /// Whether none of the history is of use.
    [[nodiscard]] bool startsAfresh() const { return due_ && afresh_; }
    /// No pass is refined, so there are no faces to draw.
    [[nodiscard]] bool isFromBoxes() const { return fromBoxes_; }
    /// Whether the pass hides things in a guess. All that have an early phase are marked.
    [[nodiscard]] bool draws(const PassPlan& plan) const;
    [[nodiscard]] std::size_t bytes() const { return depth.bytes() + pyramid.bytes(); }

    ViewCamera camera;
    Buffer known;  ///< A layout::KnownRegion.
    Texture depth;
    Pyramid pyramid;

private:
    const Device& gl_;
    StagingRing& ring_;
    std::optional<layout::TcView> earlier_;
    glm::dvec3 earlierMove_{0.0};
    std::uint32_t earlierSections_ = 0;
    bool possible_ = false;
    bool due_ = false;
    bool afresh_ = false;
    bool fromBoxes_ = false;
};

}  // namespace terracull::detail
