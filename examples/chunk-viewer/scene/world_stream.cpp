#include "scene/world_stream.hpp"

#include "scene/log.hpp"
#include "scene/progress.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace viewer {
namespace {

/// A Minecraft world's height is not known until it is decoded, so most tasks of a column are air, and quickly made.
terracull::StreamerDesc withEnoughTasks(terracull::StreamerDesc desc, int maxLevel) {
    constexpr int kLeastTasks = 1024;
    constexpr int kColumnsOfLevel0 = 128;
    const int height = ((desc.maxSection.y - desc.minSection.y) >> maxLevel) + 1;
    desc.maxTasks = static_cast<std::uint32_t>(std::max(kLeastTasks, height * (kColumnsOfLevel0 >> maxLevel)));
    return desc;
}

}  // namespace

WorldStream::WorldStream(World& world, terracull::Terrain& terrain, const SectionMaker& maker,
                         terracull::StreamerDesc desc, unsigned threads)
    : world_(world),
      desc_(withEnoughTasks(desc, maker.maxLevel)),
      streamer_(terrain, desc_),
      workers_(streamer_, maker, threads) {}

void WorldStream::update(terracull::View& view, const terracull::Camera& camera, std::size_t uploadBytes) {
    view.setCamera(camera);
    const terracull::StreamStep step = streamer_.update(view, uploadBytes);
    const auto firstCalm = std::ranges::find(step.make, false, &terracull::SectionTask::urgent);
    workers_.add({firstCalm, step.make.end()});
    pending_ = step.pending;
    asked_ += step.make.size();
    if (step.atBudget && !std::exchange(metBudget_, true)) {
        logger().warn("The GPU's memory is full, so distant terrain is coarser or missing; lower --radius");
    }
    if (firstCalm == step.make.begin()) return;
    // An edit is a few sections, and the workers may be busy with long ones. So it is made here, and shows at once.
    for (const terracull::SectionTask& task : std::span(step.make.begin(), firstCalm)) workers_.make(task);
    update(view, camera, 0);
}

bool WorldStream::finish(terracull::View& view, const terracull::Camera& camera) {
    Progress progress("Loading sections");
    const std::size_t before = asked_;
    for (update(view, camera, SIZE_MAX); pending_ > 0; update(view, camera, SIZE_MAX)) {
        progress.update(asked_ - before, asked_ - before + pending_);
        // Waking for every section would take a core from the workers.
        workers_.waitAtMost(std::chrono::milliseconds(20));
    }
    return asked_ != before;
}

bool WorldStream::setBlock(const glm::ivec3& block, BlockId id) {
    if (glm::clamp(block >> 4, desc_.minSection, desc_.maxSection) != block >> 4) return false;
    world_.setBlock(block, id);

    // Light spreads through what has been dug, so it may change in every changed block that is joined to this one.
    std::vector<Block> open{{block.x, block.y, block.z}};
    std::set<Block> reached{open[0]};
    changed_.insert(open[0]);
    while (!open.empty()) {
        const Block at = open.back();
        open.pop_back();
        streamer_.edit({at[0], at[1], at[2]});
        for (int side = 0; side < 6; ++side) {
            Block next = at;
            next[side % 3] += side < 3 ? 1 : -1;
            if (changed_.contains(next) && reached.insert(next).second) open.push_back(next);
        }
    }
    return true;
}

}  // namespace viewer
