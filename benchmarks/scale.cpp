// How the cost of a section changes from 100,000 resident sections to 1,000,000. Needs an OpenGL context.
#include <terracull/terrain.hpp>

#include <benchmark/benchmark.h>
#include <headless_context.h>

#include <ctime>

namespace benchmarks {
namespace {

using namespace terracull;

struct SectionCost {
    double microseconds;
    double bytes;
};

/// Fills a world ten sections high, column by column, and uploads it. One view is kept ready throughout.
SectionCost fillTerrain(int sections) {
    std::vector<Quad> quads;
    quads.reserve(kClusterQuads);
    for (int i = 0; i < static_cast<int>(kClusterQuads); ++i) {
        quads.push_back(packQuad({.cell = {i, i, i}, .facing = static_cast<Facing>(i % 6)}));
    }
    const SectionMesh mesh({quads, {}, {}});
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress}});
    View view = terrain.createView({.quadBudget = 1024});
    view.setCamera({.clipFromOrigin = glm::dmat4(1.0), .viewport = {.width = 0, .height = 0}});

    const std::clock_t start = std::clock();
    for (int i = 0; i < sections; ++i) terrain.set({i / 10 % 316, i % 10, i / 3160}, mesh);
    terrain.cullEarly(view);
    const double microseconds = static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
    const std::size_t bytes = terrain.stats().memory.reservedBytes + view.memory().tableBytes;
    return {microseconds / sections, static_cast<double>(bytes) / sections};
}

void insertSections(benchmark::State& state) {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(1, 1, 0),
                                                                               headlessDestroy);
    if (!context) return state.SkipWithError("no OpenGL context");
    for ([[maybe_unused]] const auto iteration : state) {
        const SectionCost few = fillTerrain(100'000);
        const SectionCost many = fillTerrain(1'000'000);
        state.counters["100k_us"] = few.microseconds;
        state.counters["100k_bytes"] = few.bytes;
        state.counters["time_1M/100k"] = many.microseconds / few.microseconds;
        state.counters["bytes_1M/100k"] = many.bytes / few.bytes;
    }
}
BENCHMARK(insertSections)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace benchmarks
