#include <terracull/streamer.hpp>

#include "common/fail.hpp"
#include "streaming/stream_policy.hpp"
#include "terrain/terrain_parts.hpp"

namespace terracull {

using detail::fail;

namespace {

// Four thousand columns a side are more than any Terrain holds.
constexpr double kMostColumns = 4096.0 * 4096.0;
constexpr int kMostSectionsInAColumn = 4096;

void checkRange(const StreamerDesc& desc, int maxLevel) {
    for (const auto& [name, value] :
         {std::pair{"rangeBlocks", desc.rangeBlocks}, {"detailBlocks", desc.detailBlocks}}) {
        if (!(value >= 0.0)) fail(ErrorCode::InvalidArgument, name, " is ", value, "; it must be a number from 0 up");
    }
    const auto across = [&](int axis) {
        const double sections = desc.maxSection[axis] - desc.minSection[axis] + 1.0;
        return std::min(2.0 * desc.rangeBlocks / kSectionSize, sections) / (1 << maxLevel);
    };
    if (across(0) * across(2) > kMostColumns) {
        fail(ErrorCode::InvalidArgument, "rangeBlocks is ", desc.rangeBlocks, ", which takes in ",
             across(0) * across(2), " columns of level ", maxLevel, "; the limit is ", kMostColumns);
    }
}

const StreamerDesc& checked(const StreamerDesc& desc, int maxLevel) {
    for (const glm::ivec3& corner : {desc.minSection, desc.maxSection}) {
        static_cast<void>(sectionKey({corner.x, corner.y, corner.z}));
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (desc.minSection[axis] <= desc.maxSection[axis]) continue;
        fail(ErrorCode::InvalidArgument, "StreamerDesc::minSection has ", "xyz"[axis], " = ", desc.minSection[axis],
             ", above maxSection's ", desc.maxSection[axis]);
    }
    if (const int height = (desc.maxSection.y - desc.minSection.y) >> maxLevel; height >= kMostSectionsInAColumn) {
        fail(ErrorCode::InvalidArgument, "a column of level ", maxLevel, " would have ", height + 1,
             " sections; the limit is ", kMostSectionsInAColumn);
    }
    if (desc.maxTasks == 0) fail(ErrorCode::InvalidArgument, "StreamerDesc::maxTasks is 0; it must be at least 1");
    checkRange(desc, maxLevel);
    return desc;
}

}  // namespace

class Streamer::Impl {
public:
    Impl(detail::TerrainParts& of, const StreamerDesc& given)
        : terrain(of),
          desc(checked(given, of.sections.maxLevel())),
          policy(of.sections.maxLevel(), desc, [&of](std::span<const SectionUpdate> batch) { of.apply(batch); }) {}

    detail::TerrainParts& terrain;
    StreamerDesc desc;
    detail::StreamPolicy policy;
    std::pair<const detail::ViewState*, std::uint64_t> lastReport{};
    bool stepWasReturned = false;  ///< If update() threw instead, what it dropped has yet to be told.
};

Streamer::Streamer(Terrain& terrain, const StreamerDesc& desc) : impl_(std::make_unique<Impl>(terrain.impl(), desc)) {}
Streamer::Streamer(Streamer&&) noexcept = default;
Streamer& Streamer::operator=(Streamer&&) noexcept = default;
Streamer::~Streamer() = default;

Streamer::Impl& Streamer::impl() const {
    if (!impl_) fail(ErrorCode::StaleHandle, "the streamer was moved from");
    return *impl_;
}

StreamStep Streamer::update(View& view, std::size_t uploadBytes) {
    Impl& self = impl();
    detail::ViewState& state = self.terrain.pipeline.views.stateOf(view);
    const detail::StreamEye eye(state.frame.camera);
    state.reports.poll(state.frame.tables, state.passes);
    const std::pair<const detail::ViewState*, std::uint64_t> report(&state, state.reports.report().frame);
    std::optional<std::span<const std::uint64_t>> reported;
    if (std::exchange(self.lastReport, report) != report) reported = state.reports.reportedKeys();

    if (std::exchange(self.stepWasReturned, false)) self.policy.loader.dropped.clear();
    self.terrain.sections.beginCall();
    const StreamStep step = self.policy.update(eye, reported, uploadBytes);
    state.frame.camera.levelSample = self.policy.levelSample();
    self.stepWasReturned = true;
    return step;
}

bool Streamer::deliver(const SectionTask& task, SectionMesh mesh, bool leaf,
                       std::optional<std::vector<std::uint32_t>> words) {
    impl().terrain.looks.check(mesh);
    return impl().policy.loader.jobs.deliver(task.ticket, {task.pos, std::move(mesh), leaf, std::move(words)});
}

bool Streamer::wants(const SectionTask& task) const {
    return impl().policy.loader.jobs.wants(task.ticket);
}

void Streamer::edit(const glm::ivec3& lowBlock, const glm::ivec3& highBlock) {
    impl().policy.loader.edit(glm::min(lowBlock, highBlock), glm::max(lowBlock, highBlock));
}

void Streamer::setRange(double rangeBlocks, double detailBlocks) {
    StreamerDesc desc = impl().desc;
    desc.rangeBlocks = rangeBlocks;
    desc.detailBlocks = detailBlocks;
    checkRange(desc, impl().terrain.sections.maxLevel());
    impl().policy.setRange(rangeBlocks, detailBlocks);
}

}  // namespace terracull
