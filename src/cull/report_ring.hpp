// Brings a view's counters and lists back to the CPU without ever waiting for them.
#pragma once

#include "gl/buffer.hpp"

#include <array>
#include <optional>
#include <vector>

namespace terracull::detail {

struct ViewState;

class ReportRing {
public:
    /// Finds a place for this frame's report. With none free, or no memory for one, the frame goes unreported.
    void prepare(const ViewState& view);
    void publish(const ViewState& view);
    /// Reads the newest report that has arrived, if it has not been read yet.
    void poll(const ViewState& view);

    [[nodiscard]] const ViewReport& report() const { return report_; }
    /// The keys of the sections that asked for their children, as of report().
    [[nodiscard]] const std::vector<std::uint64_t>& requests() const { return requests_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Holds layout::Tallies, then that many box answers, seen slots and requests.
    struct Place {
        [[nodiscard]] std::size_t seenOffset() const;
        [[nodiscard]] std::size_t requestsOffset() const;
        [[nodiscard]] std::size_t bytes() const;

        std::optional<MappedBuffer> storage;
        Fence inFlight;
        std::uint64_t frame = 0;
        std::uint64_t epoch = 0;
        std::size_t boxes = 0;
        std::size_t seen = 0;
        std::size_t requests = 0;
    };

    void collect(const Device& gl);
    void read(const ViewState& view, const Place& place, const std::byte* data);

    std::array<Place, 5> places_;
    Place* newest_ = nullptr;  // That has arrived.
    Place* prepared_ = nullptr;
    ViewReport report_;
    std::vector<std::uint64_t> requests_;
};

}  // namespace terracull::detail
