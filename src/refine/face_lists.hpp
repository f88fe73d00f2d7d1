// What the cluster, face and ordering stages keep for one view of one store, and the draws that they leave there.
#pragma once

#include "common/face_budget.hpp"
#include "cull/view_frame.hpp"
#include "refine/face_pages.hpp"

namespace terracull::detail {

/// What these stages must know of a store, other than its shaders.
struct FaceStoreDesc {
    const FacePages& pages;
    /// Its unsorted passes. A section's buffer is its page, and its primitives are the faces there.
    std::span<const Pass> refinedPasses;
    /// A section of this one is in buffer 0, at its place in the sorted list.
    Pass sortedPass;
    std::size_t listedFaceBytes;
    std::uint32_t indicesPerFace;
};

class FaceLists {
public:
    struct OfPass {
        explicit OfPass(const Device& gl) : jobs(gl, "terracull jobs"), listed(gl, "terracull face list") {}

        Buffer jobs;
        Buffer listed;
        std::uint32_t jobRoom = 0;
        std::uint32_t listRoom = 0;
        /// What the budget allows, and the pass could need.
        std::uint32_t mostJobs = 0;
        std::uint32_t mostFaces = 0;
        std::size_t jobsInAPage = 0;  ///< The most that are foreseen.
        RecentPeak recentJobs;
        RecentPeak recentFaces;
    };

    /// The spans of one pass in one page. Its index in work() is that of its layout::PageWork.
    struct PageWork {
        Pass pass;
        std::uint32_t page;
        std::uint32_t firstJob;
        std::uint32_t jobRoom;
    };

    FaceLists(const Device& gl, StagingRing& ring, const FaceStoreDesc& store);

    /// These three are as StoreView's. The first leaves lists of at least a small size.
    void fit(const ViewSettings& settings);
    ListUse noteUse(const layout::Tallies& tallies);
    bool fitLists(std::size_t viewportPixels);
    /// Lays out the frame's work, and uploads empty counters for it.
    void beginFrame(const ViewFrame& frame);
    void emptyCounters() const { ring_.upload(counters_.name(), 0, emptyCounters_); }
    void addMemory(ViewMemory& memory) const;

    /// Joined draws; see joined_layout.glsl. The first is of OfPass::listed, and the second of the spans of one item
    /// of work() that are drawn whole. The third is of the sorted pass's spans, whose faces are in sortedFaces().
    [[nodiscard]] IndirectCommands listDraw(Pass pass, std::size_t phase) const;
    [[nodiscard]] IndirectCommands spanDraw(std::size_t workIndex, std::size_t phase) const;
    [[nodiscard]] IndirectCommands sortedDraw() const { return spanDraw(work_.size(), kLate); }

    /// Of the refined passes. If the sorted pass is active, its layout::PageWork follows these.
    [[nodiscard]] std::span<const PageWork> work() const { return work_; }
    [[nodiscard]] const OfPass& of(Pass pass) const { return passes_[indexOf(pass)]; }
    [[nodiscard]] const Buffer& history(std::uint32_t page) const { return history_[page]; }
    [[nodiscard]] const Buffer& sortedFaces() const { return sortedFaces_; }
    /// A layout::FaceList for each pass, then each layout::PageWork.
    [[nodiscard]] const Buffer& counters() const { return counters_; }
    /// If not, the cluster and face stages are off.
    [[nodiscard]] bool hasLists() const { return budget_ != 0; }

    static constexpr std::size_t workOffset(std::size_t index) {
        return kMaxPasses * sizeof(layout::FaceList) + index * sizeof(layout::PageWork);
    }

private:
    [[nodiscard]] std::size_t jobsForeseen(Pass pass) const;
    void sizeLists(OfPass& own, std::size_t jobs, std::size_t faces);
    [[nodiscard]] IndirectCommands joinedDrawAt(std::size_t offsetBytes) const;

    const Device& gl_;
    StagingRing& ring_;
    FaceStoreDesc store_;
    std::vector<OfPass> passes_;   // By index.
    std::vector<Buffer> history_;  // By page.
    Buffer sortedFaces_;
    Buffer counters_;
    std::uint32_t budget_ = 0;
    std::vector<PageWork> work_;
    std::vector<std::byte> emptyCounters_;
};

}  // namespace terracull::detail
