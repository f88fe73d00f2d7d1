// What the stages write in one frame of one view, and what they count in. Nothing here lasts from frame to frame.
#pragma once

#include "cull/frame_plan.hpp"

namespace terracull::detail {

class ViewBuffers {
public:
    struct OfPass {
        explicit OfPass(const Device& gl);

        ByPhase<Buffer> commands;
        /// The section stage writes the first, and each round of the sort reads one and writes the other.
        std::array<Buffer, 2> spansToSort;
    };

    explicit ViewBuffers(const Device& gl);

    /// Sizes them for what the passes hold. Throws LimitExceeded or OutOfMemory.
    void fit(const RenderPassIndex& passes, std::uint32_t slotCount, const ViewSettings& settings);
    /// Uploads empty counters, and the hosts' lists.
    void beginFrame(StagingRing& ring, const FramePlan& plan);

    /// Makes the batches' counters empty again, and leaves the tallies.
    void emptyBatches(StagingRing& ring) const;

    [[nodiscard]] const OfPass& of(Pass pass) const { return passes_[indexOf(pass)]; }
    [[nodiscard]] std::size_t bytes() const;

    /// Into `counters`.
    static constexpr std::size_t batchOffset(std::uint32_t batch) {
        return sizeof(layout::Tallies) + batch * sizeof(layout::Batch);
    }
    static constexpr std::size_t writtenOffset(std::uint32_t batch, std::size_t phase) {
        return batchOffset(batch) + offsetof(layout::Batch, written) + phase * sizeof(layout::Counter);
    }

    Buffer counters;  ///< layout::Tallies, then each layout::Batch.
    ByPhase<Buffer> spans;
    Buffer listedEntries;
    Buffer drawData;
    Buffer seenSlots;

private:
    const Device& gl_;
    std::vector<OfPass> passes_;
    std::uint32_t sized_ = 0;  // A bit for each pass.
    std::vector<std::byte> emptyCounters_;
};

/// Its dispatch has no work groups.
inline constexpr layout::Counter kEmptyCounter{{0, 1, 1}, 0};

}  // namespace terracull::detail
