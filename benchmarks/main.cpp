// CPU benchmarks. The mesher and the intake run on the worlds in the folder named by TERRACULL_WORLDS, or on the
// built-in world.
#include <terracull/mesh.hpp>
#include <terracull/range_allocator.hpp>

#include "intake.hpp"
#include "packing/records.hpp"
#include "plain_mesher.hpp"
#include "samples.hpp"

#include <benchmark/benchmark.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <numeric>
#include <random>

namespace benchmarks {
namespace {

using namespace terracull;

void packSectionKey(benchmark::State& state) {
    int step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        step = (step + 1) % 4096;
        benchmark::DoNotOptimize(sectionKey({step - 2048, step % 24, -step, step % 8}));
    }
}
BENCHMARK(packSectionKey);

void packSectionRecord(benchmark::State& state) {
    int step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        step = (step + 1) % 4096;
        benchmark::DoNotOptimize(detail::packRecord(
            {.origin = {step, 0, -step}, .bounds = {.max = glm::vec3(15.5F)}, .posts = ungroupedPosts(step, 400)}));
    }
}
BENCHMARK(packSectionRecord);

void packFrustumBlock(benchmark::State& state) {
    Camera camera{.clipFromOrigin = glm::perspective(1.2, 1.8, 0.1, 1000.0),
                  .viewport = {.width = 1920, .height = 1080}};
    for ([[maybe_unused]] const auto iteration : state) {
        camera.origin.x += 0.1;
        benchmark::DoNotOptimize(FrustumExtractor(camera).block({}));
    }
}
BENCHMARK(packFrustumBlock);

void packFace(benchmark::State& state) {
    int step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        step = (step + 1) % 4096;
        benchmark::DoNotOptimize(packQuad({.cell = {step % 8, step / 8 % 8, step / 64 % 8},
                                           .facing = static_cast<Facing>(step % 6),
                                           .width = 1 + step % 4,
                                           .ambientOcclusion = {0, 1, 2, 3}}));
    }
}
BENCHMARK(packFace);

/// One free and one allocation, among as many live ranges as the argument.
void replaceRange(benchmark::State& state) {
    constexpr std::uint32_t kLargest = 2000;
    std::minstd_rand random(1);
    std::vector<RangeAllocator::Range> live(static_cast<std::size_t>(state.range(0)));
    RangeAllocator allocator(static_cast<std::uint32_t>(live.size()) * kLargest);
    const auto allocate = [&] {
        const std::optional<RangeAllocator::Range> range = allocator.allocate(1 + random() % kLargest);
        if (!range) throw std::runtime_error("the allocator is out of room at about half its capacity");
        return *range;
    };
    for (RangeAllocator::Range& range : live) range = allocate();
    for ([[maybe_unused]] const auto iteration : state) {
        RangeAllocator::Range& range = live[random() % live.size()];
        allocator.free(range);
        range = allocate();
    }
    state.counters["end/used"] = static_cast<double>(allocator.end()) / allocator.used();
}
BENCHMARK(replaceRange)->Arg(1'000)->Arg(100'000)->Arg(1'000'000);

std::size_t unitFaces(const SectionMesh& mesh) {
    std::size_t faces = 0;
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
        for (const Quad quad : mesh.layer(layer).quads) {
            const QuadDesc desc = unpackQuad(quad);
            faces += static_cast<std::size_t>(desc.width) * desc.height;
        }
    }
    return faces;
}

template <typename Mesher>
double cpuMicroseconds(const Samples& samples, const Mesher& mesher) {
    const std::clock_t start = std::clock();
    for (const SectionCells& blocks : samples.sections) benchmark::DoNotOptimize(mesher(blocks));
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

/// The two meshers take turns over all the sections, so that other load on the machine falls on both alike.
void compareMeshers(benchmark::State& state, const Samples& samples) {
    const Palette palette{samples.materials, samples.shapes};
    const auto greedy = [&](const SectionCells& blocks) { return meshSection(blocks, palette); };
    const auto plain = [&](const SectionCells& blocks) { return meshPerFace(blocks, palette); };
    std::size_t quads = 0;
    std::size_t faces = 0;
    for (const SectionCells& blocks : samples.sections) {
        const SectionMesh mesh = greedy(blocks);
        if (unitFaces(mesh) != plain(blocks).quadCount()) return state.SkipWithError("the meshers disagree");
        quads += mesh.quadCount();
        faces += unitFaces(mesh);
    }

    double greedyMicroseconds = 0.0;
    double plainMicroseconds = 0.0;
    for ([[maybe_unused]] const auto iteration : state) {
        greedyMicroseconds += cpuMicroseconds(samples, greedy);
        plainMicroseconds += cpuMicroseconds(samples, plain);
    }
    const auto sections = static_cast<double>(samples.sections.size());
    const double meshed = sections * static_cast<double>(state.iterations());
    state.counters["sections"] = sections;
    state.counters["faces"] = static_cast<double>(faces) / sections;
    state.counters["quads"] = static_cast<double>(quads) / sections;
    state.counters["greedy_us"] = greedyMicroseconds / meshed;
    state.counters["plain_us"] = plainMicroseconds / meshed;
    state.counters["plain/greedy"] = plainMicroseconds / greedyMicroseconds;
}

/// Plain blocks under light; or the blocks of a game's look, with fluids and overlays, under light and perhaps tints.
enum class Shaded { PlainLit, GameLit, GameLitAndTinted };

/// Meshes the same blocks with shades and without. A host meshes cells that it has just written, so they are copied
/// first, untimed. Each section counts with its quickest run, which leaves out other load on the machine.
void compareShading(benchmark::State& state, const std::filesystem::path& path, Shaded what) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    const LookSamples samples = loadLookSamples(path);
    const Palette palette = what == Shaded::PlainLit ? Palette{samples.plain.materials, samples.plain.shapes}
                                                     : Palette{samples.materials, samples.shapes};
    const auto cells = std::make_unique<viewer::LookCells>();
    const std::array<const SectionChannels*, 3> tints{&cells->tints[0], &cells->tints[1], &cells->tints[2]};
    MeshOptions shaded{.smoothLight = &cells->light};
    if (what == Shaded::GameLitAndTinted) shaded.tints = tints;

    struct Totals {
        std::vector<double> microseconds;
        double quads = 0.0;
        double tableBytes = 0.0;
    };
    const auto meshAll = [&](const MeshOptions& options, Totals& totals) {
        totals.microseconds.resize(samples.sections.size(), std::numeric_limits<double>::infinity());
        totals.quads = totals.tableBytes = 0.0;
        for (std::size_t i = 0; i < samples.sections.size(); ++i) {
            *cells = samples.sections[i];
            if (what == Shaded::PlainLit) cells->blocks = samples.plain.sections[i];
            const auto start = std::chrono::steady_clock::now();
            const SectionMesh mesh = meshSection(cells->blocks, palette, options);
            const Microseconds taken = std::chrono::steady_clock::now() - start;
            totals.microseconds[i] = std::min(totals.microseconds[i], taken.count());
            totals.quads += static_cast<double>(mesh.quadCount());
            for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
                totals.tableBytes += static_cast<double>(std::span(mesh.layer(layer).shades).size_bytes() +
                                                         std::span(mesh.layer(layer).cornerShades).size_bytes());
            }
        }
    };
    Totals with;
    Totals without;
    for ([[maybe_unused]] const auto iteration : state) {
        meshAll(shaded, with);
        meshAll({}, without);
    }
    const auto sections = static_cast<double>(samples.sections.size());
    const auto meanTime = [&](const Totals& totals) {
        return std::accumulate(totals.microseconds.begin(), totals.microseconds.end(), 0.0) / sections;
    };
    state.counters["quads"] = with.quads / sections;
    state.counters["unshaded_quads"] = without.quads / sections;
    state.counters["table_bytes/quad"] = with.tableBytes / with.quads;
    state.counters["shaded_us"] = meanTime(with);
    state.counters["unshaded_us"] = meanTime(without);
    state.counters["shaded/unshaded"] = meanTime(with) / meanTime(without);
}

void registerWorld(const std::string& name, const std::filesystem::path& path) {
    const Samples samples = loadSamples(path);
    benchmark::RegisterBenchmark(("meshSection/" + name).c_str(), compareMeshers, samples)
        ->Unit(benchmark::kMillisecond);
    for (const auto& [row, what] : {std::pair{"/plain+light", Shaded::PlainLit},
                                    {"/game+light", Shaded::GameLit},
                                    {"/game+light+tints", Shaded::GameLitAndTinted}}) {
        benchmark::RegisterBenchmark(("meshShaded/" + name + row).c_str(), compareShading, path, what)
            ->Iterations(7)
            ->Unit(benchmark::kMillisecond);
    }
    for (const HostVertices layout : {HostVertices{"4x16", 4, 16}, HostVertices{"6x40", 6, 40}}) {
        benchmark::RegisterBenchmark(("intake/" + name + "/" + layout.name).c_str(), compareIntake, samples, layout)
            ->Iterations(5)
            ->Unit(benchmark::kMillisecond);
    }
}

}  // namespace
}  // namespace benchmarks

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    if (const char* folder = std::getenv("TERRACULL_WORLDS"); folder != nullptr && *folder != '\0') {
        for (const char* name : {"natural-1.8.7", "natural-1.18.1"}) {
            benchmarks::registerWorld(name, std::filesystem::path(folder) / name);
        }
    } else {
        benchmarks::registerWorld("built-in", {});
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
