// Draws what was culled for one pass of one view. Every draw of culled commands is issued from here.
#pragma once

#include "cull/view_state.hpp"

namespace terracull::detail {

class MultiDrawBatch {
public:
    /// Throws StaleHandle.
    MultiDrawBatch(ViewState& view, Pass pass) : view_(view), pass_(view.passes.at(pass)) {}

    /// False if draw() would do nothing. Throws as that does.
    [[nodiscard]] bool hasDraws(Phase phase, std::uint32_t part) const;
    /// A pass that is placed from the eye can be drawn as another view's camera sees it, which must be uploaded.
    void draw(Phase phase, std::uint32_t part, const ViewCamera* seenFrom = nullptr) const;
    [[nodiscard]] IndirectCommands commands(Phase phase, std::uint32_t part) const;
    [[nodiscard]] std::uint32_t largestElementCount() const { return pass_.load().largestElementCount(); }

private:
    ViewState& view_;
    const PassState& pass_;
};

}  // namespace terracull::detail
