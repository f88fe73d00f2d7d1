#include "cull/predictor.hpp"

namespace terracull::detail {
namespace {
constexpr int kStartTileSide = 32;  // Each thread of guess_start.comp takes 16 pixels.
}  // namespace

Predictor::Predictor(const Device& gl, const PyramidBuilder& pyramids, const ChunkCuller& culler)
    : pyramids_(pyramids),
      culler_(culler),
      start_(gl, {cullShader("cull/guess_start.comp")}),
      sections_(gl, {cullShader("cull/guess_sections.comp")}),
      boxes_(gl, {cullShader("cull/guess_sections.comp")}, "#define FROM_BOXES 1\n") {}

void Predictor::prepare(const ViewState& view) const {
    start_.start();
    if (view.guess.isFromBoxes()) return boxes_.start();
    sections_.start();
    for (const auto& store : view.storeViews()) store->prepareToGuess();
}

void Predictor::guess(Compute& compute, ViewState& view) const {
    const DebugGroup stage = compute.stage("guess");
    startDepth(compute, view.guess);
    compute.bindUniforms(layout::kViewBinding, view.guess.camera.buffer());
    for (int round = 0; round <= kGuessRounds; ++round) runRound(compute, view, round);

    // What was seen in the last frame and what was guessed can both be in any group in view.
    compute.bindUniforms(layout::kViewBinding, view.frame.camera.buffer());
    view.emptyGroupLists();
    culler_.cullGroups(compute, view.frame);
    compute.barrier();
}

void Predictor::startDepth(Compute& compute, const ViewGuess& guess) const {
    const Viewport& viewport = guess.camera.camera().viewport;
    const glm::ivec2 tiles = (glm::ivec2(viewport.width, viewport.height) + kStartTileSide - 1) / kStartTileSide;
    compute.use(start_, {}, {{"width", viewport.width}, {"height", viewport.height}});
    compute.bindUniforms(0, guess.known);
    compute.bindImage(guess.depth);
    compute.dispatch(tiles.x, tiles.y);
    compute.imageBarrier();
}

void Predictor::runRound(Compute& compute, ViewState& view, int round) const {
    const ViewFrame& frame = view.frame;
    ViewGuess& guess = view.guess;
    const bool marks = round == kGuessRounds;
    guess.beginRound(frame, round);
    view.emptyGroupLists();
    frame.uniforms.bindCommon(compute);
    pyramids_.reduce(compute, guess.depth.name(), guess.camera, guess.pyramid);
    culler_.cullGroups(compute, frame);
    compute.barrier();

    // Shaders read the depth while others of the same dispatch draw into it. Either value will do for a guess.
    compute.bindImage(guess.depth, TextureFormat::Unsigned);
    for (const PassPlan* plan : frame.plan.passes()) {
        if (marks ? plan->active[kEarly] : guess.draws(*plan)) {
            const DebugGroup stage = compute.stage("sections");
            ChunkCuller::runOnEntries(compute, guess.isFromBoxes() ? boxes_ : sections_, frame, *plan, kLate);
        }
    }
    for (const GuessStep step : {GuessStep::Clusters, marks ? GuessStep::MarkFaces : GuessStep::DrawFaces}) {
        compute.barrier();
        for (const auto& store : view.storeViews()) store->guess(step, compute, frame);
    }
    compute.finish();
    view.emptyCounters();
}

}  // namespace terracull::detail
