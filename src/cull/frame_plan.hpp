// Where each pass's commands or spans go in one frame of one view. It follows from the passes' loads and the view's
// settings, and never from the sections one by one. Needs no GL.
#pragma once

#include "cull/render_pass_index.hpp"

namespace terracull::detail {

/// What the section stage makes of a section that it keeps.
enum class Writes : std::uint32_t {
    Commands = layout::kWritesCommands,
    CommandsInOrder = layout::kWritesCommandsInOrder,
    SpansToRefine = layout::kWritesSpansToRefine,
    SpansToSort = layout::kWritesSpansToSort,
    SpansToReport = layout::kWritesSpansToReport,
};

/// How many of each a pass can need.
struct Room {
    ByPhase<std::uint32_t> commands{};
    ByPhase<std::uint32_t> spans{};  ///< In the buffers that all unsorted passes share.
    std::uint32_t spansToSort = 0;
};

[[nodiscard]] Room roomFor(const PassState& pass, const ViewSettings& settings);

struct PassPlan {
    /// Whether its batches lie in the buffers of spans that passes share, and not in its own commands.
    [[nodiscard]] bool sharesSpans() const {
        return writes == Writes::SpansToRefine || writes == Writes::SpansToReport;
    }

    const PassState* pass = nullptr;
    Writes writes = Writes::Commands;
    ByPhase<bool> active{};  ///< Whether the phase can keep anything of it.
    /// By the pass's buffer: the room for its commands or its shared spans.
    std::vector<ByPhase<CommandRange>> batches;
    std::uint32_t firstBatch = 0;  ///< Among those of all passes.
    ByPhase<std::uint32_t> commandCount{};
    RegionRanges regions;          ///< Of Writes::CommandsInOrder.
    std::uint32_t firstEntry = 0;  ///< Of an immediate pass, among the entries of all lists.
    std::uint32_t entryCount = 0;
    std::uint32_t sortRounds = 0;
};

class FramePlan {
public:
    static constexpr std::uint32_t kMostSortRounds = 3;

    /// `phases` says which of them run at all. Throws OutOfOrder for a spoilt list.
    void lay(const RenderPassIndex& passes, const ViewSettings& settings, const ByPhase<bool>& phases);

    [[nodiscard]] const PassPlan& of(Pass pass) const { return byIndex_[indexOf(pass)]; }
    /// In order of index.
    [[nodiscard]] std::span<const PassPlan* const> passes() const { return inUse_; }

private:
    std::array<PassPlan, kMaxPasses> byIndex_;
    std::vector<const PassPlan*> inUse_;
};

}  // namespace terracull::detail
