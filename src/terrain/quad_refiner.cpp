#include "terrain/quad_refiner.hpp"

#include "gl/shader.hpp"

namespace terracull::detail {
namespace {

constexpr std::size_t kListedQuadBytes = 16;
constexpr std::size_t kJobBytes = 8;
// Room to test four times as many quads as can be listed.
constexpr std::uint32_t kBudgetPerJob = kClusterQuads / 4;
constexpr std::array<Pass, 2> kRefinedPasses{Pass::Primary, Pass::Second};

bool isRefining(const ViewState& view, const PassData& pass, std::size_t phase) {
    return view.refines(pass) && view.isActive(pass, phase);
}

std::size_t historyBytes(std::size_t clusters) {
    const std::size_t runs = roundUp(clusters, layout::kClustersPerHistoryRun) / layout::kClustersPerHistoryRun;
    return runs * layout::kWordsPerHistoryRun * sizeof(std::uint32_t);
}

}  // namespace

QuadLists::ForPass::ForPass(const Device& gl)
    : jobs(gl, "terracull cluster list"), quads(gl, "terracull quad list"), commands(gl, "terracull quad commands") {}

void QuadLists::addMemory(ViewMemory& memory) const {
    for (const ForPass& pass : passes)
        memory.listBytes += pass.jobs.bytes() + pass.quads.bytes() + pass.commands.bytes();
    for (const Buffer& page : history) memory.tableBytes += page.bytes();
    memory.tableBytes += ordered.bytes();
}

QuadRefiner::QuadRefiner(const Device& gl, const SectionStore& sections, const Buffer& shapes)
    : gl_(gl),
      sections_(sections),
      shapes_(shapes),
      clusters_(compilePhases(gl, "cull_clusters.comp")),
      quads_(compilePhases(gl, "cull_quads.comp")),
      close_(compileCompute(gl, "close_quad_list.comp")),
      order_(compileCompute(gl, "order_quads.comp")) {}

void QuadRefiner::fit(ViewState& view, const PassData& pass) {
    if (!view.refinerState) view.refinerState = std::make_unique<QuadLists>(gl_);
    auto& lists = static_cast<QuadLists&>(*view.refinerState);
    if (pass.role() == PassRole::Ordered) lists.ordered.fit(sections_.orderedQuads() * sizeof(Quad));
    if (pass.role() != PassRole::Refined) return;

    const auto pages = sections_.quads().pages();
    const bool refines = view.refines(pass);
    while (lists.history.size() < pages.size()) lists.history.emplace_back(gl_, "terracull quad history");
    for (std::size_t page = 0; page < pages.size(); ++page) {
        const RangeAllocator& clusters = pages[page].allocator;
        lists.history[page].fit(refines ? historyBytes(clusters.end()) : 0, Buffer::Contents::KeptThenZero,
                                historyBytes(clusters.capacity()));
    }

    QuadLists::ForPass& list = lists.passes[indexOf(pass.index())];
    const std::size_t budget =
        refines ? std::min<std::size_t>(view.settings.quadBudget, gl_.info.maxStorageBlockBytes / kListedQuadBytes) : 0;
    const std::size_t jobBudget = roundUp(budget, kBudgetPerJob) / kBudgetPerJob;
    const std::size_t clusters = sections_.quads().clusterCount(layerOf(pass.index()));
    // Should a buffer fail to grow, these are set again before the next frame.
    list.jobCapacity = static_cast<std::uint32_t>(std::min(clusters, jobBudget));
    list.quadCapacity = static_cast<std::uint32_t>(std::min(clusters * kClusterQuads, budget));
    list.jobs.fit(list.jobCapacity * kJobBytes, Buffer::Contents::Lost, jobBudget * kJobBytes);
    list.quads.fit(list.quadCapacity * kListedQuadBytes, Buffer::Contents::Lost, budget * kListedQuadBytes);
    list.commands.fit(list.quadCapacity == 0 ? 0 : 2 * list.commandsPerPhase() * sizeof(layout::Command));
}

void QuadRefiner::refine(const Dispatcher& dispatcher, ViewState& view, std::size_t phase) {
    if (phase == kLate) orderTranslucent(dispatcher, view);
    const auto isBusy = [&](Pass pass) { return isRefining(view, view.core.passes.at(pass), phase); };
    if (std::ranges::none_of(kRefinedPasses, isBusy)) return;
    runStage(dispatcher, view, phase, Stage::Clusters);
    runStage(dispatcher, view, phase, Stage::Quads);
    closeLists(dispatcher, view, phase);
}

void QuadRefiner::runStage(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase, Stage stage) const {
    const bool ofClusters = stage == Stage::Clusters;
    const DebugGroup group(gl_, ofClusters ? "clusters" : "quads");
    const QuadLists& lists = QuadLists::of(view);
    dispatcher.use(ofClusters ? clusters_[phase] : quads_[phase]);
    for (const Pass index : kRefinedPasses) {
        const PassData& pass = view.core.passes.at(index);
        if (!isRefining(view, pass, phase)) continue;
        const QuadLists::ForPass& list = lists.passes[indexOf(index)];
        const std::uint64_t allClusters = sections_.quads().clusterCount(layerOf(index));
        dispatcher.bindPass(pass, phase);

        // Pages share the job list in proportion to what they hold, so that none waits for another.
        std::uint32_t firstJob = 0;
        for (std::uint32_t i = 0; i < view.of(pass).batches.size(); ++i) {
            if (view.of(pass).batches[i][phase].count == 0) continue;
            const QuadStore::Page& page = sections_.quads().pages()[i];
            const std::uint64_t clusters = page.clustersByLayer[indexOf(index)];
            const auto jobs = static_cast<std::uint32_t>(clusters * list.jobCapacity / allClusters);
            const std::uint32_t batch = view.of(pass).firstBatch + i;
            dispatcher.bindStorage(TC_STORAGE_WORDS,
                                   {shapes_.name(), (ofClusters ? page.clusterBoxes : page.quads).name(),
                                    list.jobs.name(), lists.history[i].name(), list.quads.name()});
            dispatcher.setParameters({batch, firstJob, jobs, list.quadCapacity});
            dispatcher.runFor(batchOffset(batch) + phase * sizeof(layout::Counter) +
                              (ofClusters ? offsetof(layout::Batch, commands) : offsetof(layout::Batch, clusters)));
            firstJob += jobs;
        }
    }
    dispatcher.barrier();
}

void QuadRefiner::closeLists(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const {
    dispatcher.use(close_);
    for (const Pass index : kRefinedPasses) {
        const PassData& pass = view.core.passes.at(index);
        if (!isRefining(view, pass, phase)) continue;
        const QuadLists::ForPass& list = QuadLists::of(view).passes[indexOf(index)];
        dispatcher.bindBlocks(indexOf(index));
        dispatcher.bindStorage(TC_STORAGE_COMMANDS, {list.commands.name()});
        dispatcher.setParameters({phase, list.commandsPerPhase(), view.of(pass).batches.size(), list.quadCapacity});
        dispatcher.run(1);
    }
}

void QuadRefiner::orderTranslucent(const Dispatcher& dispatcher, const ViewState& view) const {
    const PassData& pass = view.core.passes.at(Pass::Sorted);
    if (!view.isActive(pass, kLate)) return;
    const DebugGroup group(gl_, "translucent order");
    dispatcher.use(order_);
    dispatcher.bindPass(pass, kLate);
    const auto pages = sections_.quads().pages();
    for (std::uint32_t i = 0; i < pages.size(); ++i) {
        if (pages[i].clustersByLayer[indexOf(Pass::Sorted)] == 0) continue;
        dispatcher.bindStorage(TC_STORAGE_WORDS, {view.core.sections.words().name(), pages[i].quads.name(),
                                                  QuadLists::of(view).ordered.name()});
        dispatcher.setParameters({i, 0, 0, 0});
        dispatcher.runFor(batchOffset(view.of(pass).firstBatch) + offsetof(layout::Batch, commands) +
                          sizeof(layout::Counter));
    }
}

}  // namespace terracull::detail
