// The commands that a host's own meshes get, in every way that a host may lay those out.
#include "support/fixtures.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

using Commands = GpuTest;
using HostMeshes = GpuTest;

/// The first four words of a command, less the base instance of an unindexed one.
using Command = std::array<std::uint32_t, 4>;

constexpr std::uint32_t kVerticesPerSection = 1000;

std::vector<Command> readCommands(const IndirectCommands& source, Indexing indexing) {
    std::uint32_t count = source.maxCount;
    if (source.countBuffer != 0) count = readBuffer<std::uint32_t>(source.countBuffer, source.countOffsetBytes, 1)[0];
    count = std::min(count, source.maxCount);
    std::vector<Command> commands;
    for (const auto& words : readBuffer<std::array<std::uint32_t, 5>>(source.buffer, source.offsetBytes, count)) {
        if (words[0] == 0 || words[1] == 0) continue;
        commands.push_back({words[0], words[1], words[2], indexing == Indexing::None ? 0 : words[3]});
    }
    return commands;
}

struct Section {
    SectionDesc desc;
    std::uint32_t facings;
    SectionHandle handle;
};

/// The reference culler.
struct Verdict {
    bool allowed = false;   ///< No plane of the frustum has all of it outside, and it is in range.
    bool required = false;  ///< Its centre is in the frustum and in range.
    std::vector<Command> commands;
};

Verdict judge(const Section& section, const Camera& camera, double range, Indexing indexing) {
    const SectionDesc& desc = section.desc;
    const glm::dvec3 low = glm::dvec3(desc.origin) + glm::dvec3(desc.bounds.min) - camera.origin;
    const glm::dvec3 high = glm::dvec3(desc.origin) + glm::dvec3(desc.bounds.max) - camera.origin;
    const auto planesOutside = [&](const glm::dvec3& point, double slack) {
        const glm::dvec4 clip = camera.clipFromOrigin * glm::dvec4(point, 1);
        int planes = 0;
        for (int plane = 0; plane < 6; ++plane) {
            if ((plane < 3 ? clip[plane] : -clip[plane - 3]) > clip.w + slack) planes |= 1 << plane;
        }
        return planes;
    };
    int allOutside = 63;
    for (int corner = 0; corner < 8; ++corner) {
        allOutside &= planesOutside(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 0.01);
    }
    const double distance = glm::length(glm::clamp(glm::dvec3(0), low, high));
    Verdict verdict{allOutside == 0 && distance < range + 0.01,
                    planesOutside((low + high) / 2.0, 0) == 0 && distance < range - 0.01};

    std::vector<std::pair<std::uint32_t, std::uint32_t>> runs;
    for (int facing = 0; facing < kFacingCount; ++facing) {
        const bool facesEye = facing == 6 || (facing < 3 ? low[facing] < 0 : high[facing - 3] > 0);
        if (!facesEye || (section.facings >> facing & 1) == 0 || desc.posts[facing] == desc.posts[facing + 1]) continue;
        if (runs.empty() || runs.back().second != desc.posts[facing]) runs.emplace_back(desc.posts[facing], 0);
        runs.back().second = desc.posts[facing + 1];
    }
    for (const auto& [first, end] : runs) {
        if (indexing == Indexing::None) verdict.commands.push_back({end - first, 1, desc.base + first, 0});
        if (indexing == Indexing::Shared) verdict.commands.push_back({(end - first) / 4 * 6, 1, 0, desc.base + first});
        if (indexing == Indexing::Own) verdict.commands.push_back({end - first, 1, first, desc.base});
    }
    return verdict;
}

void checkAgainstReference(Indexing indexing, Submission submission, bool indirectCount) {
    TerrainCuller& culler = hostScene({}, indirectCount).culler();
    const Pass pass = culler.passes().add("reference", {.indexing = indexing, .submission = submission});
    PassState& state = culler.passState(pass);
    Random random(11);
    std::vector<Section> sections(400);
    std::uint32_t largest = 0;
    for (std::uint32_t i = 0; i < sections.size(); ++i) {
        auto& [desc, facings, handle] = sections[i];
        desc.origin = glm::ivec3(random.point(glm::dvec3(-7), glm::dvec3(7))) * 16;
        desc.bounds = {glm::floor(random.point(glm::dvec3(-3), glm::dvec3(6))),
                       glm::floor(random.point(glm::dvec3(10), glm::dvec3(20)))};
        desc.base = i * kVerticesPerSection;
        desc.posts[0] = 12 * random.between(0, 3);
        for (int facing = 0; facing < kFacingCount; ++facing) {
            desc.posts[facing + 1] = desc.posts[facing] + 12 * random.pick({0, 1, 2, 9});
        }
        facings = random.chance(0.7) ? kAllFacings : random.between(0, kAllFacings);
        handle = culler.sections().set(pass, i, desc);
        if (submission == Submission::Retained) state.setFacings(handle, facings);
    }

    constexpr float kRange = 100;
    View view = culler.createView({.range = kRange});
    std::size_t required = 0;
    for (int frame = 0; frame < 12; ++frame) {
        const Pose pose{random.point(glm::dvec3(-60), glm::dvec3(60)), random.real(0, 360), random.real(-80, 80)};
        const Camera camera = makeCamera(pose, {.nearPlane = 2, .farPlane = 90}, {0, 0, 640, 480});
        std::rotate(sections.begin(), sections.begin() + 37, sections.end());
        if (submission == Submission::Immediate) {
            state.beginList();
            for (const Section& section : sections) state.submit(section.handle, section.facings);
        }
        view.setCamera(camera);
        culler.cullEarly(view);
        culler.cullLate(view, DepthSource::none());

        std::map<std::uint32_t, std::vector<Command>> byBase;
        for (const Phase phase : {Phase::Early, Phase::Late}) {
            auto listed = sections.begin();
            for (const Command& command : readCommands(view.batch(pass).commands(phase), indexing)) {
                const std::uint32_t base =
                    command[indexing == Indexing::None ? 2 : 3] / kVerticesPerSection * kVerticesPerSection;
                byBase[base].push_back(command);
                largest = std::max(largest, command[0]);
                listed = std::find_if(listed, sections.end(), [&](const Section& s) { return s.desc.base == base; });
                EXPECT_TRUE(submission == Submission::Retained || listed != sections.end())
                    << "out of the list's order";
            }
        }
        for (const Section& section : sections) {
            const Verdict verdict = judge(section, camera, kRange, indexing);
            const std::vector<Command>& got = byBase[section.desc.base];
            required += verdict.required ? 1 : 0;
            if (verdict.required || !got.empty()) {
                EXPECT_EQ(got, verdict.allowed ? verdict.commands : std::vector<Command>()) << "frame " << frame;
            }
        }
    }
    EXPECT_GT(required, 100U);
    EXPECT_GE(view.batch(pass).largestElementCount(), largest);
    EXPECT_LE(view.batch(pass).largestElementCount(), 12U * 9 * kFacingCount / 4 * 6);
    culler.passes().release(pass);
}

TEST_F(Commands, EqualTheCpuReference) {
    for (const Indexing indexing : {Indexing::None, Indexing::Shared, Indexing::Own}) {
        for (const Submission submission : {Submission::Retained, Submission::Immediate}) {
            for (const bool indirectCount : {true, false}) {
                SCOPED_TRACE(testing::Message() << "indexing " << static_cast<int>(indexing) << ", submission "
                                                << static_cast<int>(submission) << ", count " << indirectCount);
                checkAgainstReference(indexing, submission, indirectCount);
            }
        }
    }
}

TEST_F(Commands, TiedSortKeysGiveIdenticalCommandsInEveryFrame) {
    TerrainCuller& culler = hostScene().culler();
    const Pass pass = culler.passes().add("tied", {.sorted = true});
    for (std::uint32_t i = 0; i < 2000; ++i) {
        const glm::ivec3 origin(48 + 16 * (i % 4), 0, 0);
        culler.sections().set(pass, i, {origin, {glm::vec3(0), glm::vec3(16)}, ungroupedPosts(0, 4), 4 * i});
    }
    View view = culler.createView();
    view.setCamera(makeCamera({{0.5, 8, 8}}));
    std::vector<Command> first;
    for (int frame = 0; frame < 100; ++frame) {
        culler.cullEarly(view);
        culler.cullLate(view, DepthSource::none());
        const std::vector<Command> commands = readCommands(view.batch(pass).commands(Phase::Late), Indexing::Shared);
        if (frame == 0) first = commands;
        EXPECT_TRUE(commands == first) << "frame " << frame;
    }
    EXPECT_EQ(std::set(first.begin(), first.end()).size(), 2000U);
    EXPECT_TRUE(std::ranges::is_sorted(first, std::greater(), [](const Command& c) { return c[3] / 4 % 4; }));
    culler.passes().release(pass);
}

TEST_F(Commands, RegionsHoldWhatWasSubmittedToThem) {
    TerrainCuller& culler = hostScene().culler();
    const Pass pass = culler.passes().add("regions", {.submission = Submission::Immediate});
    PassState& state = culler.passState(pass);
    std::array<SectionHandle, 4> handles;
    for (std::uint32_t i = 0; i < 4; ++i) {
        handles[i] = culler.sections().set(pass, i, {{32, 0, 0}, {{}, glm::vec3(16)}, ungroupedPosts(0, 4), 4 * i});
    }
    View view = culler.createView({.occlusion = false});
    view.setCamera(makeCamera({}));
    const auto basesIn = [&](std::uint32_t region) {
        std::vector<std::uint32_t> bases;
        for (const Command& command : readCommands(view.batch(pass).commands(Phase::Late, region), Indexing::Shared)) {
            bases.push_back(command[3]);
        }
        return bases;
    };
    using Bases = std::vector<std::uint32_t>;
    for (const std::uint32_t region : {900'000U, 5U}) {
        state.beginList();
        state.submit(handles[2]);
        state.beginRegion(region);
        state.submit(handles[3]);
        state.submit(handles[0]);
        state.beginRegion(1);
        culler.cullEarly(view);
        // The view has its own copy, so the next list may be begun at once.
        state.beginList();
        state.submit(handles[1]);
        culler.cullLate(view, DepthSource::none());
        EXPECT_EQ(basesIn(0), Bases{8});
        EXPECT_EQ(basesIn(region), (Bases{12, 0}));
        EXPECT_EQ(basesIn(1), Bases{});
        EXPECT_EQ(basesIn(900'005 - region), Bases{});
    }
    culler.passes().release(pass);
}

TEST_F(Commands, ADoubleSidedPassKeepsFacingsThatPointAway) {
    TerrainCuller& culler = hostScene().culler();
    for (const bool doubleSided : {false, true}) {
        const Pass pass = culler.passes().add("sides", {.doubleSided = doubleSided});
        culler.sections().set(pass, 0, {{32, 0, 0}, {{}, glm::vec3(16)}, {0, 4, 4, 4, 4, 4, 4, 4}});
        View view = culler.createView();
        view.setCamera(makeCamera({}));
        culler.cullEarly(view);
        culler.cullLate(view, DepthSource::none());
        EXPECT_EQ(readCommands(view.batch(pass).commands(Phase::Late), Indexing::Shared).size(), doubleSided ? 1U : 0U);
        culler.passes().release(pass);
    }
}

/// Flies over the hills, and returns the last frame.
Frame flyOverHills(const HostSetup& setup, bool indirectCount = true) {
    HostScene& scene = hostScene(setup, indirectCount);
    scene.load(smallHills());
    View view = scene.createView();
    scene.exact(view, {makeCamera({{20.5, 9.5, 3.5}, 200, -10})});
    scene.exact(view, {makeCamera({{3.5, 12.5, 3.5}, 0, -20})});
    Frame frame = scene.exact(view, {makeCamera({{4.5, 12.5, 3.5}, 30, -20})});
    EXPECT_GT(frame.quadsVisible(), 50U);
    EXPECT_TRUE(drewAtMost(frame, setup.groupByFacing ? 0.6 : 0.8));
    return frame;
}

TEST_F(HostMeshes, EveryIndexModeAndDrawPathGivesOneImage) {
    const Frame expected = flyOverHills({});
    for (const Indexing indexing : {Indexing::None, Indexing::Shared, Indexing::Own}) {
        for (int bits = 0; bits < 8; ++bits) {
            SCOPED_TRACE(testing::Message() << "indexing " << static_cast<int>(indexing) << ", variant " << bits);
            const HostSetup setup{.indexing = indexing,
                                  .indexBits = (bits & 1) != 0 ? 16 : 32,
                                  .submission = (bits & 2) != 0 ? Submission::Immediate : Submission::Retained,
                                  .drawDataByAttribute = bits % 3 == 0,
                                  .buffers = bits < 4 ? 1U : 3U};
            EXPECT_TRUE(flyOverHills(setup, bits % 5 < 3).image.depth == expected.image.depth);
        }
    }
}

TEST_F(HostMeshes, CellsOf32AndColumnsAlongAnyAxis) {
    for (const glm::ivec3 sectionSize : {glm::ivec3(32), {16, 256, 16}, {16, 16, 256}, {256, 16, 16}}) {
        for (const bool groupByFacing : {true, false}) {
            SCOPED_TRACE(testing::Message()
                         << sectionSize.x << 'x' << sectionSize.y << 'x' << sectionSize.z << groupByFacing);
            flyOverHills({.groupByFacing = groupByFacing, .sectionSize = sectionSize});
        }
    }
}

// The scene's vertex shader drops whatever gets the wrong offset or word.
TEST_F(HostMeshes, PerDrawDataSurvivesLargeBaseInstances) {
    HostScene scene;
    const Pass filler = scene.culler().passes().add("filler", {});
    for (const bool byAttribute : {true, false}) {
        scene.configure({.drawDataByAttribute = byAttribute});
        std::uint32_t highestSlot = 0;
        for (int i = 0; i < 3; ++i) {
            for (int count = 0; byAttribute && count < (i == 0 ? 0 : i == 1 ? 6 : 70'000); ++count) {
                scene.culler().sections().set(filler, 100 * i + count,
                                              {{-64, 0, 16 * count}, {{}, glm::vec3(1)}, ungroupedPosts(0, 4)});
            }
            scene.load(World().rubble({2, 0, i - 1}));
            highestSlot = std::max(highestSlot, handleOf(scene, Pass::Primary, {2, 0, i - 1}).slot);
        }
        EXPECT_GE(highestSlot, 70'000U);
        View view = scene.createView();
        const Frame frame = scene.settle(view, {makeCamera({{-0.3, 8.1, 8.7}})});
        EXPECT_GT(frame.quadsVisible(), 150U);
        EXPECT_TRUE(drewAtMost(frame, 0.75));
    }
}

}  // namespace
}  // namespace terracull::test
