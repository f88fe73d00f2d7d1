// Brings a view's counters and lists back to the CPU without ever waiting for them.
#pragma once

#include "cull/view_frame.hpp"
#include "gl/fence.hpp"

#include <array>
#include <optional>
#include <vector>

namespace terracull::detail {

class ReportRing {
public:
    /// Finds a place for this frame's report. With none free, or no memory for one, the frame goes unreported.
    void prepare(const ViewFrame& frame, std::uint64_t frameNumber);
    /// Call after the late phase.
    void publish(const ViewFrame& frame);
    /// Takes back a report whose frame has failed.
    void withdraw() noexcept;
    /// Reads the newest report that has arrived, unless that has been done since the last edit.
    void poll(const SectionTables& tables, const RenderPassIndex& passes);

    /// The counts of the newest frame that has arrived, if that is after `frame`, which then becomes it.
    [[nodiscard]] std::optional<layout::Tallies> talliesAfter(std::uint64_t& frame);

    [[nodiscard]] const ViewReport& report() const { return report_; }
    /// What was kept, as of report(), of the pass that has PassTraits::reportedSections.
    [[nodiscard]] const std::vector<std::uint64_t>& reportedKeys() const { return reportedKeys_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Holds layout::Tallies, then that many box answers, seen slots and spans.
    struct Place {
        [[nodiscard]] std::size_t seenOffset() const;
        [[nodiscard]] std::size_t spansOffset() const;
        [[nodiscard]] std::size_t bytes() const;

        std::optional<MappedBuffer> storage;
        Fence inFlight;
        std::uint64_t frame = 0;
        std::uint64_t epoch = 0;
        std::size_t boxes = 0;
        std::size_t seen = 0;
        std::size_t spans = 0;
        std::size_t mostSpans = 0;  ///< The sections that their pass had.
        Pass passOfSpans = Pass::Primary;
    };

    void collect();
    [[nodiscard]] std::size_t spansToExpect(const PassState& pass) const;
    void read(const Place& place, const std::byte* data, const RecordTable& records, const RenderPassIndex& passes);

    std::array<Place, 5> places_;
    Place* newest_ = nullptr;  // That has arrived.
    Place* prepared_ = nullptr;
    RecentPeak mostBytes_;
    std::uint64_t readInEpoch_ = 0;
    ViewReport report_;
    std::vector<std::uint64_t> reportedKeys_;
};

}  // namespace terracull::detail
