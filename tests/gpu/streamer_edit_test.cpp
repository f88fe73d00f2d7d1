// How a Streamer shows changes to the world.
#include "support/flat_host.hpp"

#include <deque>

namespace terracull::test {
namespace {

using StreamedEdits = GpuTest;

TEST_F(StreamedEdits, AnEditRemakesNeighboursAndAncestorsInOneFrame) {
    FlatHost host({.maxLevel = 2}, flatWorld(200, 64));
    const Pose above{{0, 20, 0}, 0, -90};
    host.settle(above);
    host.version = 1;
    host.streamer.edit({0, -1, 5});
    host.ask(above);
    std::set<std::uint64_t> named;
    for (const SectionTask& task : host.tasks) {
        EXPECT_TRUE(task.urgent);
        named.insert(sectionKey(task.pos));
    }
    std::set<std::uint64_t> touched;
    for (const int x : {-1, 0}) {
        // The sections above are empty at the top level, so they have no children.
        for (const SectionPos pos : {SectionPos{x, -1, 0, 0}, {x, -1, 0, 1}, {x, -1, 0, 2}, {x, 0, 0, 2}}) {
            touched.insert(sectionKey(pos));
        }
    }
    EXPECT_EQ(named, touched);

    // A second edit waits its turn, and does not hold the first up.
    const std::vector<SectionTask> tasks = host.tasks;
    host.streamer.edit({0, -1, 5});
    for (const SectionTask& task : tasks) {
        host.ask(above);
        EXPECT_TRUE(host.tasks.empty());
        host.draw();
        EXPECT_EQ(host.pixelsOfVersion(1), 0U);
        EXPECT_TRUE(host.make(task));
    }
    host.version = 2;
    host.frame(above);
    const std::size_t edited = host.pixelsOfVersion(1);
    EXPECT_GT(edited, 1000U);
    host.frame(above);
    EXPECT_EQ(host.pixelsOfVersion(2), edited);

    host.version = 3;
    host.streamer.edit(glm::ivec3(INT32_MAX), glm::ivec3(INT32_MIN));
    host.settle({{0, 300, 0}, 0, -90});
    EXPECT_GT(host.pixelsOfVersion(3), 4000U);
    EXPECT_EQ(host.pixelsOfVersion(0) + host.pixelsOfVersion(2), 0U);
}

TEST_F(StreamedEdits, AnEditDoesNotWaitForWhatHasBeenDropped) {
    FlatHost host({}, flatWorld(10, 0));
    host.settle(kOverTheGround);
    host.streamer.edit({5, -8, 7});
    host.ask(kOverTheGround);
    const SectionTask abandoned = host.tasks.at(0);
    host.frame({{500, 6, 7}});
    ASSERT_FALSE(host.streamer.wants(abandoned));
    EXPECT_EQ(host.settle({{500, 6, 7}}).pending, 0U);
}

TEST_F(StreamedEdits, EditsInEveryFrameDoNotHoldUpLoading) {
    for (const std::size_t budgetBytes : {SIZE_MAX, std::size_t{1} << 15}) {
        StreamerDesc desc = flatWorld(80, 0);
        desc.maxTasks = budgetBytes == SIZE_MAX ? 1 : 512;
        FlatHost host({.budgetBytes = budgetBytes}, desc);
        if (budgetBytes != SIZE_MAX) {
            ASSERT_TRUE(host.settle(kOverTheGround).atBudget);
            // That makes room for all the rest.
            host.hasGround = false;
            host.streamer.edit(glm::ivec3(-1000), glm::ivec3(1000));
        }
        for (int frame = 0; frame < 140; ++frame) {
            host.streamer.edit({5, -8, 7});
            host.ask(kOverTheGround);
            for (const SectionTask& task : host.tasks) host.make(task);
        }
        EXPECT_EQ(host.known.size(), 11U * 11 * 5) << budgetBytes;
    }
}

TEST_F(StreamedEdits, ABlockInALeafFirstShowsAtItsOwnSizeWithTheRestOfTheEdit) {
    // Full detail is due because the block looks large, or else because it is near.
    for (const bool inSight : {true, false}) {
        for (const std::size_t lag : {0, 2}) {
            FlatHost host({.maxLevel = 4}, flatWorld(100, inSight ? 0 : 40, 4), inSight ? 2.0F : 4000.0F);
            const Pose above{{8.5, 10, 8.5}, 0, -90};
            host.settle(above);
            host.block = {inSight ? 8 : 40, 4, 8};
            host.version = 1;
            std::deque<std::vector<SectionTask>> late(lag);
            for (int frame = 0; host.pixelsOfVersion(1) + host.pixelsOfVersion(FlatHost::kBlock) == 0; ++frame) {
                ASSERT_LT(frame, 6 * (lag + 1));
                host.streamer.edit({8, -1, 8}, *host.block);
                host.view.setCamera(host.camera);
                const StreamStep step = host.streamer.update(host.view, 0);
                late.emplace_back(step.make.begin(), step.make.end());
                for (const SectionTask& task : late.front()) EXPECT_TRUE(task.urgent && host.make(task));
                late.pop_front();
                host.draw();
            }
            EXPECT_GT(host.pixelsOfVersion(1), 1000U);
            EXPECT_TRUE(host.terrain.contains({host.block->x / kSectionSize, 0, 0}));
            EXPECT_NEAR(host.pixelsOfVersion(FlatHost::kBlock), inSight ? 100 : 0, 25);
        }
    }
}

TEST_F(StreamedEdits, UseUpNoneOfTheLeastThatAFrameLoads) {
    FlatHost host({}, flatWorld(0, 0));
    host.settle(kOverTheGround);
    host.streamer.setRange(20, 0);
    for (int frame = 0; frame < 10; ++frame) {
        host.streamer.edit({5, -8, 7});
        for (const SectionTask& task : host.streamer.update(host.view, 0).make) host.make(task);
    }
    EXPECT_EQ(host.terrain.stats().sections, 9U);
}

TEST_F(StreamedEdits, TheEyeMayLeaveWhileALeafIsBeingFilled) {
    for (int frames = 1; frames <= 4; ++frames) {
        FlatHost host({.maxLevel = 4}, flatWorld(100, 20));
        host.settle(kOverTheGround);
        host.block = {8, 4, 8};
        host.streamer.edit(*host.block);
        for (int frame = 0; frame < frames; ++frame) host.frame(kOverTheGround);
        host.ask(kOverTheGround);
        const std::vector<SectionTask> abandoned = host.tasks;
        host.settle({{5000, 6, 7}});
        for (const SectionTask& task : abandoned) EXPECT_FALSE(host.make(task));
        for (const std::uint64_t key : host.known) EXPECT_GT(sectionPos(key).origin().x, 4000);
        host.settle(kOverTheGround);
        EXPECT_TRUE(host.terrain.contains({0, 0, 0}));
    }
}

TEST_F(StreamedEdits, BlocksThatArriveLateTakeThePlaceOfEmptyLeaves) {
    FlatHost host({.maxLevel = 3}, flatWorld(400, 150));
    for (host.ask(kOverTheGround); !host.tasks.empty(); host.ask(kOverTheGround)) {
        for (const SectionTask& task : host.tasks) host.streamer.deliver(task, {}, true);
    }
    host.streamer.edit(glm::ivec3(-1000), glm::ivec3(1000));
    host.settle(kOverTheGround);
    EXPECT_EQ(host.holes(400), 0U);
    EXPECT_TRUE(host.terrain.contains({-8, -1, 0}));
}

TEST_F(StreamedEdits, RemakingAllThereIsNeedsNoRoomForASecondCopy) {
    for (const int maxLevel : {0, 2}) {
        FlatHost host({.budgetBytes = 1 << 17, .maxLevel = maxLevel}, flatWorld(maxLevel > 0 ? 150 : 96, 60), 40);
        ASSERT_FALSE(host.settle(kOverTheGround).atBudget);
        const TerrainStats before = host.terrain.stats();
        ASSERT_GT(before.quads[0] * sizeof(Quad), 1U << 16);
        host.version = 1;
        host.streamer.edit(glm::ivec3(-1000), glm::ivec3(1000));
        host.frame(kOverTheGround);
        EXPECT_TRUE(host.frame(kOverTheGround).drop.empty());
        EXPECT_EQ(host.pixelsOfVersion(0), 0U);
        EXPECT_EQ(host.terrain.stats().quads, before.quads);
    }
}

}  // namespace
}  // namespace terracull::test
