// Gives a view a history where it has none. It draws the world into a small depth of its own, in rounds from near to
// far, each culled by those before. A last round marks what lies near that depth, for the early phase to draw.
#pragma once

#include "cull/chunk_culler.hpp"
#include "cull/view_state.hpp"

namespace terracull::detail {

class Predictor {
public:
    Predictor(const Device& gl, const PyramidBuilder& pyramids, const ChunkCuller& culler);

    /// Runs before the early phase. It borrows the late phase's counters and lists, and leaves them empty.
    void guess(Compute& compute, ViewState& view) const;
    /// Starts compiling what that needs, so that the first flick does not wait for it.
    void prepare(const ViewState& view) const;

private:
    void startDepth(Compute& compute, const ViewGuess& guess) const;
    void runRound(Compute& compute, ViewState& view, int round) const;

    const PyramidBuilder& pyramids_;
    const ChunkCuller& culler_;
    Program start_;
    Program sections_;
    Program boxes_;
};

}  // namespace terracull::detail
