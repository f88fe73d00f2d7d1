#include "refine/face_lists.hpp"

#include "common/undo.hpp"

namespace terracull::detail {
namespace {

constexpr std::size_t kJobBytes = 8;
// A store's last step has its tallies to add, even with no span left to it.
constexpr layout::Counter kOneWorkGroup{{1, 1, 1}, 0};
// Room to test four times as many faces as can be listed.
constexpr std::uint32_t kBudgetPerJob = layout::kFacesPerCluster / 4;

// A report comes a few frames late, so whatever a view has lately drawn, it keeps room for a likely sight: a part of
// the world, as far as the viewport could show it.
constexpr std::size_t kFacesPerLikelyOne = 16;
constexpr std::size_t kPixelsPerLikelyFace = 4;
constexpr std::size_t kLeastFaces = 65536;
constexpr std::size_t kFacesPerJob = 2;

std::size_t withHeadroom(std::size_t peak) {
    return peak + peak / 4;
}

/// Its size is a power of two, so that it grows seldom.
void fitList(Buffer& list, std::size_t itemBytes, std::size_t items, std::size_t mostItems) {
    const std::size_t bytes = std::min(items == 0 ? 0 : std::bit_ceil(items), mostItems) * itemBytes;
    list.fit(bytes, Buffer::Contents::Lost, bytes);
}

std::size_t historyBytes(std::size_t clusters) {
    const std::size_t runs = roundUp(clusters, layout::kClustersPerHistoryRun) / layout::kClustersPerHistoryRun;
    return runs * layout::kWordsPerHistoryRun * sizeof(std::uint32_t);
}

}  // namespace

FaceLists::FaceLists(const Device& gl, StagingRing& ring, const FaceStoreDesc& store)
    : gl_(gl),
      ring_(ring),
      store_(store),
      sortedFaces_(gl, "terracull sorted faces"),
      counters_(gl, "terracull face counters") {
    for (std::uint32_t pass = 0; pass < kMaxPasses; ++pass) passes_.emplace_back(gl);
}

void FaceLists::fit(const ViewSettings& settings) {
    const auto pages = store_.pages.pages();
    const std::size_t budget =
        std::min<std::size_t>(faceBudgetOf(settings), gl_.driver.maxStorageBlockBytes / store_.listedFaceBytes);
    const std::size_t jobBudget = roundUp(budget, kBudgetPerJob) / kBudgetPerJob;
    budget_ = static_cast<std::uint32_t>(budget);

    counters_.fit(workOffset(pages.size() * store_.refinedPasses.size() + 1));
    sortedFaces_.fit(store_.pages.sortedBytes());
    while (history_.size() < pages.size()) history_.emplace_back(gl_, "terracull face history");
    for (std::size_t page = 0; page < pages.size(); ++page) {
        const RangeAllocator& clusters = pages[page].spaces[kClusters].ranges;
        history_[page].fit(budget != 0 ? historyBytes(clusters.end()) : 0, Buffer::Contents::KeptThenZero,
                           historyBytes(clusters.capacity()));
    }
    for (const Pass pass : store_.refinedPasses) {
        OfPass& own = passes_[indexOf(pass)];
        const std::size_t clusters = store_.pages.unitsOf(pass)[kClusters];
        own.mostJobs = static_cast<std::uint32_t>(std::min(clusters, jobBudget));
        own.mostFaces = static_cast<std::uint32_t>(std::min(clusters * layout::kFacesPerCluster, budget));
        own.jobsInAPage = std::max(own.jobsInAPage, kLeastFaces / kFacesPerJob);
        sizeLists(own, std::max<std::size_t>(own.jobRoom, kLeastFaces / kFacesPerJob),
                  std::max<std::size_t>(own.listRoom, kLeastFaces));
    }
}

void FaceLists::sizeLists(OfPass& own, std::size_t jobs, std::size_t faces) {
    const Undo takeTheRoom([&] {
        own.jobRoom = static_cast<std::uint32_t>(std::min<std::size_t>(own.mostJobs, own.jobs.bytes() / kJobBytes));
        own.listRoom = static_cast<std::uint32_t>(
            std::min<std::size_t>(own.mostFaces, own.listed.bytes() / store_.listedFaceBytes));
    });
    // All but a tiny world get the least size at once, which spares them the steps up to it.
    const std::size_t leastFaces = own.mostFaces > kLeastFaces / 32 ? kLeastFaces : 0;
    fitList(own.jobs, kJobBytes, std::max(std::min<std::size_t>(jobs, own.mostJobs), leastFaces / kFacesPerJob),
            roundUp(budget_, kBudgetPerJob) / kBudgetPerJob);
    fitList(own.listed, store_.listedFaceBytes, std::max(std::min<std::size_t>(faces, own.mostFaces), leastFaces),
            budget_);
}

ListUse FaceLists::noteUse(const layout::Tallies& tallies) {
    ListUse use;
    if (!hasLists()) return use;
    for (const Pass pass : store_.refinedPasses) {
        OfPass& own = passes_[indexOf(pass)];
        const layout::PassTally& tally = tallies.passes[indexOf(pass)];
        own.recentJobs.note(std::max(tally.clusters[kEarly], tally.clusters[kLate]));
        own.recentFaces.note(tally.listed);
        const std::size_t drawn = (std::size_t{tally.elements[kEarly]} + tally.elements[kLate]) / store_.indicesPerFace;
        use.overflowed = use.overflowed || drawn > tally.listed || tally.listed > own.listRoom;
        use.ofBudget = std::max({use.ofBudget, static_cast<double>(tally.listed) / budget_,
                                 static_cast<double>(tally.clusters[kLate]) * kBudgetPerJob / budget_});
    }
    return use;
}

// A turn can bring all of a pass's jobs to any one page.
std::size_t FaceLists::jobsForeseen(Pass pass) const {
    std::size_t jobs = 0;
    for (const FacePages::Page& page : store_.pages.pages()) {
        jobs += std::min<std::size_t>(page.clustersByPass[indexOf(pass)], of(pass).jobsInAPage);
    }
    return jobs;
}

bool FaceLists::fitLists(std::size_t viewportPixels) {
    bool grew = false;
    for (const Pass pass : store_.refinedPasses) {
        OfPass& own = passes_[indexOf(pass)];
        own.recentJobs.endFrame();
        own.recentFaces.endFrame();
        const std::size_t faces = store_.pages.unitsOf(pass)[kClusters] * layout::kFacesPerCluster;
        const std::size_t likely = std::max(
            std::bit_floor(std::min(faces / kFacesPerLikelyOne, viewportPixels / kPixelsPerLikelyFace)), kLeastFaces);
        own.jobsInAPage = std::max(likely / kFacesPerJob, withHeadroom(own.recentJobs.get()));
        const std::size_t before = own.jobs.bytes() + own.listed.bytes();
        try {
            sizeLists(own, jobsForeseen(pass), std::max(likely, withHeadroom(own.recentFaces.get())));
        } catch (const Error&) {
            // What does not fit is drawn whole.
        }
        grew = grew || own.jobs.bytes() + own.listed.bytes() > before;
    }
    return grew;
}

void FaceLists::beginFrame(const ViewFrame& frame) {
    work_.clear();
    emptyCounters_.assign(workOffset(0), std::byte{0});
    const auto addCounters = [&](Pass pass, std::uint32_t buffer, std::uint32_t role) {
        const layout::PageWork counters{.jobs = {kEmptyCounter, kEmptyCounter},
                                        .unfinished = {kOneWorkGroup, kOneWorkGroup},
                                        .batch = frame.plan.of(pass).firstBatch + buffer,
                                        .passIndex = indexOf(pass),
                                        .role = role,
                                        .listRoom = of(pass).listRoom};
        const auto bytes = std::as_bytes(std::span(&counters, 1));
        emptyCounters_.insert(emptyCounters_.end(), bytes.begin(), bytes.end());
    };

    for (const Pass pass : store_.refinedPasses) {
        const PassPlan& plan = frame.plan.of(pass);
        if (plan.writes != Writes::SpansToRefine || !plan.active[kLate]) continue;
        // Pages share the pass's jobs in proportion to what they may need, so that none waits for another.
        const std::uint64_t foreseen = jobsForeseen(pass);
        std::uint32_t firstJob = 0;
        std::uint32_t role = layout::kRefinedAndClosesList;
        for (std::uint32_t page = 0; page < plan.batches.size(); ++page) {
            const std::uint64_t clusters = store_.pages.pages()[page].clustersByPass[indexOf(pass)];
            if (plan.batches[page][kLate].count == 0) continue;
            const auto jobRoom = static_cast<std::uint32_t>(std::min(
                clusters, std::min<std::uint64_t>(clusters, of(pass).jobsInAPage) * of(pass).jobRoom / foreseen));
            work_.push_back({pass, page, firstJob, jobRoom});
            addCounters(pass, page, std::exchange(role, layout::kRefined));
            firstJob += jobRoom;
        }
    }
    if (frame.plan.of(store_.sortedPass).active[kLate]) addCounters(store_.sortedPass, 0, layout::kSorted);
    emptyCounters();
}

IndirectCommands FaceLists::joinedDrawAt(std::size_t offsetBytes) const {
    return {.buffer = counters_.name(),
            .offsetBytes = offsetBytes + offsetof(layout::JoinedDraw, commands),
            .maxCount = std::extent_v<decltype(layout::JoinedDraw::commands)>,
            .countBuffer = drawsWithCount(gl_.driver, IndexType::Int) ? counters_.name() : 0,
            .countOffsetBytes = offsetBytes + offsetof(layout::JoinedDraw, commandCount)};
}

IndirectCommands FaceLists::listDraw(Pass pass, std::size_t phase) const {
    return joinedDrawAt(indexOf(pass) * sizeof(layout::FaceList) + offsetof(layout::FaceList, draws) +
                        phase * sizeof(layout::JoinedDraw));
}

IndirectCommands FaceLists::spanDraw(std::size_t workIndex, std::size_t phase) const {
    return joinedDrawAt(workOffset(workIndex) + offsetof(layout::PageWork, draws) + phase * sizeof(layout::JoinedDraw));
}

void FaceLists::addMemory(ViewMemory& memory) const {
    for (const OfPass& pass : passes_) memory.listBytes += pass.jobs.bytes() + pass.listed.bytes();
    for (const Buffer& page : history_) memory.tableBytes += page.bytes();
    memory.tableBytes += sortedFaces_.bytes() + counters_.bytes();
}

}  // namespace terracull::detail
