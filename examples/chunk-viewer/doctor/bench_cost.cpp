#include "doctor/bench_cost.hpp"

#include "scene/options.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

namespace viewer {

BenchCost BenchCost::of(const Finding& passed) {
    BenchCost cost{
        .radiusChunks = std::stoi(passed.command.value("--radius").value_or("32")),
        .frameSeconds = 1e-6,
        .gpuMib =
            (passed.result.value("reserved_bytes", 0.0) + passed.result.value("vertex_buffer_bytes", 0.0)) / (1 << 20),
        .ramMib = passed.result.value("peak_ram_mib", 0.0)};
    for (const auto& strategy : passed.result.value("strategies", nlohmann::ordered_json::object())) {
        cost.frameSeconds += strategy.value("frame_ms", 0.0) / 1000.0;
    }
    const double frames = passed.result.value("frames", 0.0) + kWarmUpFrames;
    cost.loadSeconds = std::max(passed.seconds - frames * cost.frameSeconds, 0.0);
    return cost;
}

BenchCost BenchCost::atRadius(int chunks) const {
    const double growth = std::pow(static_cast<double>(chunks) / radiusChunks, 2.0);
    // A GPU that shares the machine's RAM holds the quads there too, beside the process's own tables.
    constexpr double kRamPerGpuByte = 2.0;
    return {.radiusChunks = chunks,
            .loadSeconds = loadSeconds * growth,
            .frameSeconds = frameSeconds * growth,
            .gpuMib = gpuMib * growth,
            .ramMib = ramMib + kRamPerGpuByte * gpuMib * (growth - 1.0)};
}

double BenchCost::framesIn(double seconds) const {
    return (seconds - loadSeconds) / frameSeconds - kWarmUpFrames;
}

std::string BenchCost::memoryShortfall(double availableRamMib, double freeGpuMib) const {
    constexpr double kUsableShare = 0.8;
    // Framebuffers, each view's lists, and the copy of a page that is growing.
    constexpr double kOtherGpuMib = 400.0;
    if (availableRamMib > 0.0 && ramMib > kUsableShare * availableRamMib) {
        return fmt::format("it would take about {:.0f} MiB of RAM, of {:.0f} available", ramMib, availableRamMib);
    }
    if (freeGpuMib > 0.0 && gpuMib + kOtherGpuMib > kUsableShare * freeGpuMib) {
        return fmt::format("it would take about {:.0f} MiB of GPU memory, of {:.0f} free", gpuMib + kOtherGpuMib,
                           freeGpuMib);
    }
    return {};
}

}  // namespace viewer
