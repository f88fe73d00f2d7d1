// Decides, frame by frame, which units to load and which to drop. docs/streaming.md has the rules.
#pragma once

#include "streaming/loader.hpp"
#include "streaming/stream_eye.hpp"

#include <unordered_set>

namespace terracull::detail {

class StreamPolicy {
public:
    StreamPolicy(int maxLevel, const StreamerDesc& desc, Loader::Apply apply);

    /// `reported` is what a view found too coarse, if a frame has reported since the last call.
    StreamStep update(const StreamEye& eye, std::optional<std::span<const std::uint64_t>> reported,
                      std::size_t uploadBytes);
    void setRange(double rangeBlocks, double detailBlocks);
    /// As TcView::levelSample, for the coming frame.
    [[nodiscard]] std::uint32_t levelSample() const;

    Loader loader;

private:
    struct Wish {
        SectionPos unit;
        double order;  ///< The lowest is asked for first.
    };

    void followArea();
    void findNearDetail();
    void wishIfNear(const SectionPos& parent, bool descends);
    void takeReport(std::span<const std::uint64_t> keys);
    void sweep(std::size_t families);
    void commit(std::size_t uploadBytes);
    void makeRoom(const std::optional<std::uint64_t>& forUnit, std::size_t bytes);
    void dropForRoom(const SectionPos& unit);
    [[nodiscard]] bool hasRoomAgain() const;
    /// Returns whether it rose.
    bool relaxCeiling();
    void request();
    void orderColumns();

    /// Lower is dearer: columns, then near families, then others, and each by distance in widths.
    [[nodiscard]] double rankOf(const SectionPos& unit) const;
    [[nodiscard]] bool isNear(const SectionPos& parent, double leeway = 1.0) const;

    int maxLevel_;
    StreamerDesc desc_;
    StreamEye eye_;
    std::uint64_t frame_ = 0;  // Counts reports, so that nothing ages while nothing is drawn.

    ColumnArea wanted_;
    ColumnArea kept_;
    std::vector<Wish> columns_;  // Those in range that are missing, with the most pressing last.
    std::optional<StreamEye> orderedFor_;
    std::optional<glm::dvec3> nearFoundFrom_;
    std::unordered_set<std::uint64_t> nearWishes_;
    std::vector<std::uint64_t> seenWishes_;
    std::vector<Wish> families_;
    std::size_t familiesAdded_ = 0;  // Since the last sweep.
    std::size_t pending_ = 0;
    bool refused_ = false;

    // Once memory has run out: how little must be held before more is tried, and the rank from which nothing is loaded.
    double roomBelowBytes_ = 0.0;
    double ceiling_ = INFINITY;
    std::uint64_t awaitedJob_ = 0;  // The ceiling rises again only when the jobs up to this one are over.
    // What did not fit, or what went for it, was so large that those say little of the budget. They last only until the
    // area changes.
    bool fullByOneJob_ = false;
};

}  // namespace terracull::detail
