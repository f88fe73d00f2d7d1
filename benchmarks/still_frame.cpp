// What a Streamer costs a frame in which nothing changes, at a radius of 32 sections and of 1,024, and what wanted()
// costs when many sections ask. Needs an OpenGL context.
#include <terracull/streamer.hpp>

#include <benchmark/benchmark.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <chrono>

namespace benchmarks {
namespace {

using namespace terracull;

using GlContext = std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)>;

Camera cameraAt(const glm::dvec3& eye, const glm::dvec3& toward, double fovRadians) {
    return {.origin = eye,
            .clipFromOrigin = glm::perspective(fovRadians, 16.0 / 9.0, 1.0, 40000.0) *
                              glm::lookAt(glm::dvec3(0.0), toward, glm::dvec3(0, 1, 0)),
            .viewport = {0, 0, 1920, 1080}};
}

/// With no depth, all that is in view counts as seen.
void cull(Terrain& terrain, View& view) {
    terrain.cullEarly(view);
    terrain.cullLate(view, DepthSource::none());
    glFinish();
}

template <typename Call>
double microsecondsIn(const Call& call) {
    const auto start = std::chrono::steady_clock::now();
    call();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

struct StillCost {
    double microseconds;
    double sections;
};

/// Flat ground, seen from a hill. Each frame also writes `otherBytes`, as the rest of a game would.
StillCost stillFrame(int radiusSections, int maxLevel, std::size_t otherBytes) {
    std::vector<std::uint32_t> other(otherBytes / sizeof(std::uint32_t));
    const SectionMesh ground({{{packQuad({.cell = {0, 15, 0}, .width = 16, .height = 16})}, {}, {}}});
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress}, .maxLevel = maxLevel});
    View view = terrain.createView({.lodPixels = 4.0F});
    Streamer streamer(terrain, {.minSection = {-100000, -1, -100000},
                                .maxSection = {100000, 7, 100000},
                                .rangeBlocks = radiusSections * double{kSectionSize}});
    std::vector<double> times;
    while (times.size() < 200) {
        view.setCamera(cameraAt({5, 40, 7}, {1, -0.1, 0}, 1.2));
        StreamStep step;
        times.push_back(microsecondsIn([&] { step = streamer.update(view); }));
        if (step.pending != 0) times.clear();
        for (const SectionTask& task : step.make) {
            streamer.deliver(task, task.pos.y == -1 ? ground : SectionMesh{}, task.pos.y != -1);
        }
        cull(terrain, view);
        for (std::uint32_t& word : other) ++word;
        benchmark::DoNotOptimize(other.data());
    }
    return {medianOf(times), static_cast<double>(terrain.stats().sections)};
}

/// Some microseconds are at the mercy of the machine, so the two radii take turns.
void compareRadii(benchmark::State& state, const std::string& prefix, std::size_t otherBytes) {
    std::vector<double> nearTimes;
    std::vector<double> ratios;
    for (int pair = 0; pair < 9; ++pair) {
        const StillCost near = stillFrame(32, 2, otherBytes);
        const StillCost far = stillFrame(1024, kMaxLevel, otherBytes);
        nearTimes.push_back(near.microseconds);
        ratios.push_back(far.microseconds / near.microseconds);
        state.counters["sections_1024/32"] = far.sections / near.sections;
    }
    state.counters[prefix + "32_us"] = medianOf(nearTimes);
    state.counters[prefix + "time_1024/32"] = medianOf(ratios);
    state.counters[prefix + "worst_1024/32"] = std::ranges::max(ratios);
}

void stillStreamer(benchmark::State& state) {
    const GlContext context(headlessCreate(1, 1, 0), headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) return state.SkipWithError("no OpenGL context");
    for ([[maybe_unused]] const auto iteration : state) {
        compareRadii(state, "", 0);
        compareRadii(state, "cold_", 32 << 20);
    }
}
BENCHMARK(stillStreamer)->Iterations(1)->Unit(benchmark::kSecond);

void manyWanted(benchmark::State& state) {
    const GlContext context(headlessCreate(1, 1, 0), headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) return state.SkipWithError("no OpenGL context");
    constexpr int kSide = 120;
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress}, .maxLevel = 1});
    for (int i = 0; i < kSide * kSide; ++i) terrain.set({i % kSide, 0, i / kSide, 1}, {});
    View view = terrain.createView();
    view.setCamera(cameraAt({1920, 2500, 1920}, {0.01, -1, 0}, 1.6));
    const auto ask = [&] {
        return microsecondsIn([&] { state.counters["children"] = static_cast<double>(terrain.wanted(view).size()); });
    };
    for ([[maybe_unused]] const auto iteration : state) {
        std::vector<double> frames;
        std::vector<double> again;
        for (int frame = 0; frame < 21; ++frame) {
            cull(terrain, view);
            frames.push_back(ask());
            again.push_back(ask());
        }
        state.counters["first_us"] = frames[0];
        state.counters["next_frame/first"] = medianOf(frames) / frames[0];
        state.counters["again/first"] = medianOf(again) / frames[0];
    }
}
BENCHMARK(manyWanted)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace benchmarks
