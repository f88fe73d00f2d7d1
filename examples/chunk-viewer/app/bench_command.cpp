#include "app/commands.hpp"
#include "app/loaded_scene.hpp"
#include "app/memory_use.hpp"
#include "app/report.hpp"
#include "bench/benchmark.hpp"
#include "scene/headless_scene.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>

namespace viewer {
namespace {

void addEntries(std::vector<ReportEntry>& entries, const StrategyResult& result) {
    const auto add = [&](const std::string& key, const auto& value) {
        entries.push_back({"strategies/" + result.name + "/" + key, value});
    };
    add("frame_ms", result.frameMs);
    add("frame_mean_ms", result.frameMeanMs);
    add("frame_p99_ms", result.frameP99Ms);
    add("frame_max_ms", result.frameMaxMs);
    add("cpu_ms", result.cpuMs);
    add("gpu_ms", result.gpuMs);
    add("search_ms", result.searchMs);
    add("quads_submitted", result.quadsSubmitted);
    add("cutouts_submitted", result.cutoutsSubmitted);
    add("view_table_bytes", std::uint64_t{result.memory.tableBytes});
    add("view_depth_bytes", std::uint64_t{result.memory.depthBytes});
    add("view_list_bytes", std::uint64_t{result.memory.listBytes});
    for (std::size_t stage = 0; stage < kStageCount; ++stage)
        add("stage_ms/" + std::string(kStageNames[stage]), result.stageMs[stage]);
    add("each_frame/ms", result.eachFrameMs);
    add("each_frame/quads_submitted", result.eachFrameQuads);
}

void addStoreEntries(std::vector<ReportEntry>& entries, const terracull::MeshStoreStats& stats) {
    entries.insert(entries.end(), {{"mesh_store/grid_faces", std::uint64_t{stats.gridFaces}},
                                   {"mesh_store/other_faces", std::uint64_t{stats.otherFaces}},
                                   {"mesh_store/mesh_bytes", std::uint64_t{stats.meshBytes}},
                                   {"mesh_store/live_bytes", std::uint64_t{stats.memory.liveBytes}},
                                   {"mesh_store/reserved_bytes", std::uint64_t{stats.memory.reservedBytes}}});
}

void printTable(const std::vector<StrategyResult>& results) {
    const auto row = [&](const std::string& name, int decimals, auto value) {
        std::printf("%-24s", name.c_str());
        for (const StrategyResult& result : results) std::printf("%15.*f", decimals, std::invoke(value, result));
        std::printf("\n");
    };
    std::printf("\n%-24s", "");
    for (const StrategyResult& result : results) std::printf("%15s", result.name.c_str());
    std::printf("\n");
    row("frame ms", 2, &StrategyResult::frameMs);
    row("  mean", 2, &StrategyResult::frameMeanMs);
    row("  99th percentile", 2, &StrategyResult::frameP99Ms);
    row("  worst", 2, &StrategyResult::frameMaxMs);
    row("CPU ms", 2, &StrategyResult::cpuMs);
    row("  search", 2, &StrategyResult::searchMs);
    row("GPU ms", 2, &StrategyResult::gpuMs);
    for (std::size_t stage = 0; stage < kStageCount; ++stage) {
        const auto time = [&](const StrategyResult& result) { return result.stageMs[stage]; };
        if (std::ranges::any_of(results, time)) row("  " + std::string(kStageNames[stage]), 2, time);
    }
    row("quads submitted", 0, &StrategyResult::quadsSubmitted);
    row("cutouts submitted", 0, &StrategyResult::cutoutsSubmitted);
    row("view MiB", 1, [](const StrategyResult& result) {
        return static_cast<double>(result.memory.tableBytes + result.memory.depthBytes + result.memory.listBytes) /
               (1 << 20);
    });
}

}  // namespace

int runBench(const Options& options) {
    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    LoadedScene loaded(scene);
    const std::vector<StrategyResult> results =
        runBenchmark(scene, [&](std::string_view name) { return loaded.makeStrategy(name); });

    const terracull::TerrainStats stats = scene.terrain().stats();
    std::vector<ReportEntry> entries{
        {"renderer", scene.terrain().culler().driver().renderer},
        {"frames", static_cast<std::uint64_t>(options.frames)},
        {"sections_resident", std::uint64_t{stats.sections}},
        {"quads_resident", std::uint64_t{std::reduce(stats.quads.begin(), stats.quads.end())}},
        {"live_bytes", std::uint64_t{stats.memory.liveBytes}},
        {"reserved_bytes", std::uint64_t{stats.memory.reservedBytes}},
        {"staging_bytes", std::uint64_t{stats.memory.stagingBytes}},
        {"vertex_buffer_bytes", std::uint64_t{loaded.vertexBufferBytes()}},
        {"peak_ram_mib", peakRamMib()},
        {"game_look", options.scenery != Scenery::Plain}};
    if (const auto& store = loaded.meshStore()) addStoreEntries(entries, store->stats());
    if (options.json) {
        for (const StrategyResult& result : results) addEntries(entries, result);
    }
    printReport(entries, options.json);
    if (!options.json) printTable(results);
    return kExitDone;
}

}  // namespace viewer
