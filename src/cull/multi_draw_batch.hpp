// Draws what was culled for one pass of one view. Every draw of culled commands is issued from here.
#pragma once

#include "cull/view_state.hpp"

namespace terracull::detail {

class MultiDrawBatch {
public:
    /// Throws StaleHandle.
    MultiDrawBatch(ViewState& view, Pass pass) : view_(view), pass_(view.passes.at(pass)) {}

    /// A store's pass is all in part 0. It can be drawn as another view's camera sees it, which must be uploaded.
    void draw(Phase phase, std::uint32_t part, const ViewCamera* seenFrom = nullptr) const;
    [[nodiscard]] IndirectCommands commands(Phase phase, std::uint32_t part) const;
    [[nodiscard]] std::uint32_t largestElementCount() const { return pass_.load().largestElementCount(); }

private:
    ViewState& view_;
    const PassState& pass_;
};

}  // namespace terracull::detail
