#include "app/commands.hpp"
#include "app/report.hpp"
#include "scene/log.hpp"
#include "scene/scene.hpp"
#include "scene/stopwatch.hpp"

namespace viewer {

int runInfo(const Options& options) {
    const Stopwatch watch;
    const WorldCounts counts = countWorld(worldOptions(options), options.threads);
    if (counts.vox) {
        printReport({{"models", counts.models}, {"model_voxels", counts.modelVoxels}}, options.json);
        return kExitDone;
    }
    const double seconds = watch.seconds();
    logger().info("Decoded {} chunks in {:.3f} s with --threads {}: {:.0f} a second", counts.chunks, seconds,
                  options.threads, static_cast<double>(counts.chunks) / seconds);
    printReport({{"chunks", counts.chunks},
                 {"sections", counts.sections},
                 {"blocks", counts.blocks},
                 {"damaged_chunks", counts.damagedChunks}},
                options.json);
    return kExitDone;
}

}  // namespace viewer
