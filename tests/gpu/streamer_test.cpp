// What a Streamer loads, keeps and drops.
#include "support/flat_host.hpp"

#include <glm/geometric.hpp>

#include <deque>
#include <mutex>
#include <thread>

namespace terracull::test {
namespace {

using Streamers = GpuTest;
using ThreadsStreamers = GpuTest;

TEST_F(Streamers, WithoutLevelsKeepTheSquareInRangeNearestFirst) {
    StreamerDesc desc = flatWorld(100, 0);
    desc.maxTasks = 50;
    FlatHost host({}, desc);
    host.ask(kOverTheGround);
    ASSERT_EQ(host.tasks.size(), 50U);
    EXPECT_EQ(host.tasks[0].pos, (SectionPos{0, -1, 0}));
    for (const SectionTask& task : host.tasks) {
        EXPECT_LE(std::max(std::abs(task.pos.x), std::abs(task.pos.z)), 3);
        host.make(task);
    }
    host.settle(kOverTheGround);
    // Blocks -95 to 105, and -93 to 107. Empty sections take no room.
    EXPECT_EQ(host.terrain.stats().sections, 13U * 13);
    EXPECT_EQ(host.holes(100), 0U);

    const std::size_t made = host.made;
    for (int i = 0; i < 6; ++i) host.settle({{i % 2 == 0 ? 13 : 5, 6, 7}, 60.0 * i, -20});
    EXPECT_EQ(host.made - made, 13U * 5);
    host.settle({{1e6, 6, 7}, 0, -20});
    EXPECT_EQ(host.terrain.stats().sections, 14U * 13);
    EXPECT_EQ(host.known.size(), 14U * 13 * 5);
    host.streamer.setRange(0, 0);
    host.settle({{1e6 + 8, 6, 7}, 0, -20});
    EXPECT_EQ(host.terrain.stats().sections, 9U);
}

TEST_F(Streamers, KeepFullDetailNearbyAndLoadTheRestAsItIsSeen) {
    FlatHost host({.maxLevel = 4}, flatWorld(2000, 40, 16), 0.5F);
    host.settle(kOverTheGround);
    EXPECT_EQ(host.holes(2000), 0U);
    EXPECT_TRUE(host.terrain.contains({8, -1, 0}));
    EXPECT_FALSE(host.terrain.contains({-6, -1, 0}));

    // In the very frame of an about-face.
    const Pose back{{5, 6, 7}, 180, -60};
    host.frame(back);
    EXPECT_EQ(countPainted(host.image, 1), host.image.colour.size());
    for (int frame = 0; frame < 24; ++frame) host.frame(back);
    EXPECT_FALSE(host.terrain.contains({8, -1, 0}));
    EXPECT_TRUE(host.terrain.contains({2, -1, 0}));

    // What stays in sight stays loaded.
    host.settle(kOverTheGround);
    const std::size_t made = host.made;
    for (int frame = 0; frame < 50; ++frame) host.frame(kOverTheGround);
    EXPECT_EQ(host.made, made);
}

TEST_F(Streamers, AFlightShowsNoHoleAndHoldsNoMoreAtItsEnd) {
    FlatHost host({.maxLevel = 4}, flatWorld(2000, 40), 2);
    host.settle(kOverTheGround);
    std::size_t early = 0;
    for (int frame = 0; frame < 150; ++frame) {
        host.frame({{5 + 60.0 * frame, 6 + frame % 50, 7 + 25.0 * frame}, 20, -20});
        ASSERT_EQ(host.holes(1800), 0U) << "frame " << frame;
        if (frame < 50) early = std::max(early, host.terrain.stats().sections);
        EXPECT_LT(host.terrain.stats().sections, early * 5 / 4);
    }
}

TEST_F(Streamers, GiveUpDetailAtTheBudgetAndComeToRest) {
    for (const int maxLevel : {3, 0}) {
        FlatHost host({.budgetBytes = 1 << 17, .maxLevel = maxLevel}, flatWorld(maxLevel > 0 ? 500 : 200, 30), 0.25F);
        for (const Pose& pose : {kOverTheGround, Pose{{700, 6, -300}, 90, -20}, Pose{{730, 6, -300}, 200, -20}}) {
            EXPECT_TRUE(host.settle(pose).atBudget);
            EXPECT_EQ(host.holes(maxLevel > 0 ? 500 : 80), 0U);
            EXPECT_EQ(host.image.colour[48].x, 1);
            EXPECT_GT(host.terrain.stats().quads[0] * sizeof(Quad), (1U << 17) * 2 / 3);
            const std::size_t made = host.made;
            for (int frame = 0; frame < 10; ++frame) host.frame(pose);
            EXPECT_EQ(host.made, made);
        }
        host.streamer.setRange(40, 0);
        EXPECT_FALSE(host.settle({{0, 5000, 0}, 0, -90}).atBudget);
    }
}

TEST_F(Streamers, ComeToRestWhenOnlyAFewUnitsFit) {
    for (const std::size_t budgetBytes : {3000, 6000, 9000}) {
        FlatHost host({.budgetBytes = budgetBytes, .maxLevel = 5}, flatWorld(0, 10));
        const Pose inTheGround{{5, -6, 7}};
        EXPECT_TRUE(host.settle(inTheGround).atBudget);
        const std::size_t made = host.made;
        for (int frame = 0; frame < 20; ++frame) host.frame(inTheGround);
        EXPECT_EQ(host.made, made);
        EXPECT_TRUE(host.terrain.contains({0, -1, 0, 5}));
    }
}

TEST_F(Streamers, GiveUpNearDetailOnlyAfterAllOther) {
    FlatHost host({.budgetBytes = 1 << 18, .maxLevel = 4}, flatWorld(600, 100), 0.25F);
    for (const double yaw : {0, 180, 90}) {
        ASSERT_TRUE(host.settle({{8, 6, 8}, yaw, -20}).atBudget);
        for (const SectionPos& pos : {SectionPos{6, -1, 0}, {-6, -1, 0}, {0, -1, 6}, {0, -1, -6}})
            EXPECT_TRUE(host.terrain.contains(pos)) << yaw;
    }
}

TEST_F(Streamers, KeepFullDetailAroundAnEyeThatStepsBackAndForth) {
    FlatHost host({.maxLevel = 2}, flatWorld(100, 30), 4000);
    // The family of this section begins at x = 32.
    host.frame({{-1, -1, 8}});
    host.settle({{-4.9, -1, 8}});
    host.settle({{2.9, -1, 8}});
    EXPECT_TRUE(host.terrain.contains({2, -1, 0}));
}

TEST_F(Streamers, TakeNothingThatWasMeantForAnother) {
    FlatHost host({}, flatWorld(10, 0));
    host.ask(kOverTheGround);
    const std::vector<SectionTask> old = host.tasks;
    host.streamer = Streamer(host.terrain, flatWorld(10, 0));
    host.ask({{500, 6, 7}});
    for (const SectionTask& task : old) EXPECT_FALSE(host.make(task));
    for (const SectionTask& task : host.tasks) EXPECT_TRUE(host.make(task));
}

TEST_F(Streamers, IgnoreWhatIsNoLongerWanted) {
    FlatHost host({}, flatWorld(10, 0));
    host.ask(kOverTheGround);
    const std::vector<SectionTask> first = host.tasks;
    host.streamer.edit({5, -8, 7});
    std::size_t ignored = 0;
    for (const SectionTask& task : first) {
        const bool wanted = host.streamer.wants(task);
        EXPECT_EQ(host.make(task), wanted);
        EXPECT_FALSE(host.make(task));
        ignored += wanted ? 0 : 1;
    }
    EXPECT_EQ(ignored, 1U);
    host.ask(kOverTheGround);
    ASSERT_EQ(host.tasks.size(), 1U);
    EXPECT_FALSE(host.terrain.contains({0, -1, 0}));

    const SectionTask late = host.tasks[0];
    host.settle({{500, 6, 7}});
    EXPECT_FALSE(host.make(late));
    host.ask(kOverTheGround);
    EXPECT_FALSE(host.make(late));
    EXPECT_FALSE(host.terrain.contains({0, -1, 0}));
}

TEST_F(Streamers, RegainTheirRangeInFlightWhileWorkersLag) {
    FlatHost host({.budgetBytes = 1 << 15}, flatWorld(120, 0));
    ASSERT_TRUE(host.settle(kOverTheGround).atBudget);
    host.hasGround = false;
    std::deque<std::vector<SectionTask>> late(4);
    bool atBudget = true;
    for (int frame = 0; frame < 200; ++frame) {
        atBudget = host.ask({{5 + 16.0 * frame, 6, 7}, 0, -20}).atBudget;
        late.push_back(host.tasks);
        for (const SectionTask& task : late.front()) host.make(task);
        late.pop_front();
    }
    EXPECT_FALSE(atBudget);
}

TEST_F(Streamers, ASectionLargerThanTheBudgetIsLeftOutAndLeftBehind) {
    std::vector<Quad> quads(4096);
    for (int i = 0; i < 4096; ++i) quads[i] = packQuad({.cell = {i % 16, i / 256, i / 16 % 16}});
    for (const bool byEdit : {false, true}) {
        FlatHost host({.budgetBytes = 1 << 14}, flatWorld(0, 0));
        if (byEdit) {
            host.hasGround = false;
            host.settle(kOverTheGround);
            host.hasGround = true;
            host.streamer.edit({5, -8, 7});
        }
        host.ask(kOverTheGround);
        for (const SectionTask& task : host.tasks) host.streamer.deliver(task, SectionMesh({quads, {}, {}}));
        EXPECT_TRUE(host.settle(kOverTheGround).atBudget);
        EXPECT_FALSE(host.settle({{165, 6, 7}}).atBudget);
        EXPECT_TRUE(host.terrain.contains({10, -1, 0}));
    }
}

TEST_F(Streamers, NameBadInput) {
    Terrain& terrain = terrainScene().terrain();
    EXPECT_ERROR(InvalidArgument, Streamer(terrain, {.minSection = {0, 5, 0}, .maxSection = {0, 4, 0}}));
    EXPECT_ERROR(CoordinateOutOfRange, Streamer(terrain, {.maxSection = {1 << 21, 4, 0}}));
    EXPECT_ERROR(InvalidArgument, Streamer(terrain, {.rangeBlocks = NAN}));
    EXPECT_ERROR(InvalidArgument, Streamer(terrain, {.rangeBlocks = INFINITY}));
    EXPECT_ERROR(InvalidArgument, Streamer(terrain, {.maxTasks = 0}));
    Streamer streamer(terrain, {});
    EXPECT_ERROR(InvalidArgument, streamer.setRange(-1, 0));
    View view = terrain.createView();
    EXPECT_ERROR(NoCamera, streamer.update(view));
    view.setCamera(makeCamera({}));
    const SectionTask task = streamer.update(view).make[0];
    const Quad unknown = packQuad({.facing = Facing::Unassigned, .shape = 999});
    EXPECT_ERROR(InvalidArgument, streamer.deliver(task, SectionMesh({{{unknown}, {}, {}}})));
    EXPECT_TRUE(streamer.wants(task));
}

TEST_F(ThreadsStreamers, TakeResultsFromWorkersWhileTheEyeMoves) {
    FlatHost host({.maxLevel = 2}, flatWorld(300, 30));
    std::mutex mutex;
    std::deque<SectionTask> queue;
    const auto work = [&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::unique_lock lock(mutex);
            if (queue.empty()) {
                lock.unlock();
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
                continue;
            }
            const SectionTask task = queue.front();
            queue.pop_front();
            lock.unlock();
            if (host.streamer.wants(task)) host.make(task);
        }
    };
    const std::array<std::jthread, 2> workers{std::jthread(work), std::jthread(work)};
    for (int frame = 0, quiet = 0; quiet < 3; ++frame) {
        const double x = 50.0 * std::min(frame, 20);
        if (frame < 20) host.streamer.edit({static_cast<int>(x), -1, 0});
        quiet = host.ask({{x, 6, 7}, 0, -20}).pending == 0 ? quiet + 1 : 0;
        {
            const std::scoped_lock lock(mutex);
            queue.insert(queue.end(), host.tasks.begin(), host.tasks.end());
        }
        host.draw();
    }
    EXPECT_EQ(host.holes(300), 0U);
    EXPECT_EQ(host.image.colour[48].x, 1);
}

}  // namespace
}  // namespace terracull::test
