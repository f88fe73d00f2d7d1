#include <terracull/streamer.hpp>

#include "c_api/handles.hpp"
#include "common/fail.hpp"

struct TcStreamer {
    terracull::Streamer streamer;
    std::weak_ptr<void> terrainLifetime;
    /// Kept until it has been copied, since a task that the host never hears of would be waited for without end.
    std::optional<terracull::StreamStep> untold = {};
    std::vector<TcSectionTask> make = {};
    std::vector<TcSectionPos> drop = {};
};

namespace terracull::c_api {

template <>
struct Twin<TcStreamerDesc> {
    using Cpp = StreamerDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.keepFrames, cpp.keepFrames);
        copy(c.minSection, cpp.minSection);
        copy(c.maxSection, cpp.maxSection);
        copy(c.rangeBlocks, cpp.rangeBlocks);
        copy(c.detailBlocks, cpp.detailBlocks);
        copy(c.maxTasks, cpp.maxTasks);
    }
};

template <>
struct Twin<TcSectionTask> {
    using Cpp = SectionTask;
    static void members(auto& c, auto& cpp, auto copy) {
        Twin<TcSectionPos>::members(c.pos, cpp.pos, copy);
        copy(c.ticket, cpp.ticket);
        copy(c.urgent, cpp.urgent);
    }
};

namespace {

auto& streamerOf(auto* streamer) {
    if (need(streamer, "streamer").terrainLifetime.expired()) {
        detail::fail(ErrorCode::StaleHandle, "the streamer's terrain was destroyed");
    }
    return streamer->streamer;
}

void deliverTask(TcStreamer* streamer, const TcSectionTask* task, const TcMesh* mesh, TcBool leaf,
                 std::optional<std::vector<std::uint32_t>> words, TcBool* outTaken) {
    const bool taken =
        streamerOf(streamer).deliver(toCpp(need(task, "task")), need(mesh, "mesh").mesh, leaf != 0, std::move(words));
    if (outTaken) *outTaken = taken;
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcStreamerDescInit(TcStreamerDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcStreamerDesc>());
}

TcStatus tcStreamerCreate(TcTerrain* terrain, const TcStreamerDesc* desc, TcStreamer** outStreamer) {
    return guarded([&] {
        TcStreamer*& out = need(outStreamer, "outStreamer");
        TcTerrain& owner = need(terrain, "terrain");
        out = new TcStreamer{Streamer(owner.terrain, desc ? input(desc, "desc") : StreamerDesc{}), owner.lifetime};
    });
}

void tcStreamerDestroy(TcStreamer* streamer) {
    delete streamer;
}

TcStatus tcStreamerUpdate(TcStreamer* streamer, TcView* view, size_t uploadBytes, TcStreamStep* outStep) {
    return guarded([&] {
        const Output out(outStep, "outStep");
        Streamer& real = streamerOf(streamer);
        View& seenBy = need(view, "view").view;
        const StreamStep step = streamer->untold ? *streamer->untold : real.update(seenBy, uploadBytes);
        streamer->untold = step;
        streamer->make.resize(step.make.size());
        streamer->drop.resize(step.drop.size());
        std::ranges::transform(step.make, streamer->make.begin(), toC<TcSectionTask>);
        std::ranges::transform(step.drop, streamer->drop.begin(), toC<TcSectionPos>);
        streamer->untold.reset();
        out.write({.atBudget = step.atBudget,
                   .make = streamer->make.data(),
                   .makeCount = step.make.size(),
                   .drop = streamer->drop.data(),
                   .dropCount = step.drop.size(),
                   .pending = step.pending});
    });
}

TcStatus tcStreamerDeliver(TcStreamer* streamer, const TcSectionTask* task, const TcMesh* mesh, TcBool leaf,
                           TcBool* outTaken) {
    return guarded([&] { deliverTask(streamer, task, mesh, leaf, std::nullopt, outTaken); });
}

TcStatus tcStreamerDeliverWithWords(TcStreamer* streamer, const TcSectionTask* task, const TcMesh* mesh, TcBool leaf,
                                    const uint32_t* words, size_t wordCount, TcBool* outTaken) {
    return guarded([&] {
        const auto given = needArray(words, wordCount, "words");
        deliverTask(streamer, task, mesh, leaf, std::vector(given.begin(), given.end()), outTaken);
    });
}

TcStatus tcStreamerWants(const TcStreamer* streamer, const TcSectionTask* task, TcBool* outWanted) {
    return guarded([&] { need(outWanted, "outWanted") = streamerOf(streamer).wants(toCpp(need(task, "task"))); });
}

TcStatus tcStreamerEdit(TcStreamer* streamer, const int32_t* lowBlock, const int32_t* highBlock) {
    return guarded(
        [&] { streamerOf(streamer).edit(readBlock(lowBlock, "lowBlock"), readBlock(highBlock, "highBlock")); });
}

TcStatus tcStreamerSetRange(TcStreamer* streamer, double rangeBlocks, double detailBlocks) {
    return guarded([&] { streamerOf(streamer).setRange(rangeBlocks, detailBlocks); });
}
