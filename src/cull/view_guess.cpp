#include "cull/view_guess.hpp"

namespace terracull::detail {
namespace {

// A thinner strip, or a smaller world, costs less to draw whole than to guess.
constexpr std::uint32_t kLeastSections = 32;
constexpr float kLeastUnknownShare = 0.03F;
// A parallel view has no guard band, and a cascade may pan in every frame.
constexpr float kLeastParallelShare = 0.25F;

std::uint32_t mostEarlySections(const FramePlan& plan) {
    std::uint32_t most = 0;
    for (const PassPlan* pass : plan.passes()) most = std::max(most, pass->active[kEarly] ? pass->entryCount : 0);
    return most;
}

}  // namespace

ViewGuess::ViewGuess(const Device& gl, StagingRing& ring)
    : camera(gl, ring), known(gl, "terracull known region", sizeof(layout::KnownRegion)), gl_(gl), ring_(ring) {}

void ViewGuess::beginFrame(const ViewFrame& frame, const ViewSettings& settings, const layout::TcView& block) {
    possible_ = due_ = false;
    const std::uint32_t sections = mostEarlySections(frame.plan);
    if (!settings.predict || settings.bypassFrustum || sections < kLeastSections) return;

    // A host that gives no depth has all that is in view drawn, whatever is guessed.
    if (earlier_ && earlierSections_ != 0 && (earlier_->flags & layout::tcHasDepth) == 0) return;
    const auto isRefined = [&](const PassPlan* pass) {
        return pass->active[kEarly] && pass->writes == Writes::SpansToRefine &&
               pass->pass->traits().store->cullsFaces(settings);
    };
    fromBoxes_ = std::ranges::none_of(frame.plan.passes(), isRefined);
    if (std::ranges::none_of(frame.plan.passes(), [this](const PassPlan* pass) { return draws(*pass); })) return;

    possible_ = true;
    // Its textures are kept ready, so that a flick allocates nothing.
    const glm::ivec2 largest = guessSize(frame.room.size(), frame.room.size(), fromBoxes_);
    depth.fit(gl_, {.size = largest}, "terracull guessed depth");
    pyramid.fit(gl_, largest);

    // A world that has more than doubled is mostly new to the view.
    const bool hasHistory = earlier_ && sections / 2 <= earlierSections_;
    const layout::KnownRegion region = hasHistory ? knownRegion(block, *earlier_, earlierMove_) : kNothingKnown;
    const float share = unknownShare(region);
    if (share < (block.perspective != 0.0F ? kLeastUnknownShare : kLeastParallelShare)) return;
    Camera coarse = frame.camera.camera();
    const glm::ivec2 size = guessSize(block.size, frame.room.size(), fromBoxes_);
    coarse.viewport = {0, 0, size.x, size.y};
    camera.set(coarse);
    camera.setSettings(settings);
    ring_.upload(known, 0, std::span(&region, 1));
    afresh_ = share == 1.0F;
    due_ = true;
}

bool ViewGuess::draws(const PassPlan& plan) const {
    return plan.active[kEarly] &&
           (fromBoxes_ ? plan.pass->index() == Pass::Primary : plan.writes == Writes::SpansToRefine);
}

void ViewGuess::beginLate(const ViewFrame& frame) {
    earlierMove_ = earlier_ ? moveBetween(*earlier_, frame.camera.block()) : glm::dvec3(0.0);
    earlier_ = frame.camera.block();
    earlierSections_ = mostEarlySections(frame.plan);
}

void ViewGuess::beginRound(const ViewFrame& frame, int round) {
    camera.upload(packGuessRound(camera.pack(), frame.camera.block(), round, mostEarlySections(frame.plan)));
}

}  // namespace terracull::detail
