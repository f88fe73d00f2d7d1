// How both stores' pages grow, stay within a budget, and shrink again.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"
#include "support/memory_ledger.hpp"

namespace terracull::test {
namespace {

constexpr std::size_t kMebibyte = 1 << 20;

/// Its instance is made after its ledger.
class Paging : public SceneTest {
protected:
    Scene& open(std::size_t budgetBytes = SIZE_MAX, std::size_t pageBytes = 256 * kMebibyte) {
        if (isTerrain()) {
            scene_ = std::make_unique<TerrainScene>(TerrainSetup{.pageBytes = pageBytes, .budgetBytes = budgetBytes});
        } else {
            scene_ = std::make_unique<MeshScene>(MeshSetup{.pageBytes = pageBytes, .budgetBytes = budgetBytes});
        }
        return *scene_;
    }

    [[nodiscard]] MemoryStats memory() const {
        return isTerrain() ? terrainOf(*scene_).stats().memory : meshStoreOf(*scene_).stats().memory;
    }

    /// Sets sections of so many quads until one is refused, and returns how many there are.
    int fillBudget(std::size_t quads) {
        const SectionMesh mesh = meshOfQuads(quads);
        int count = 0;
        EXPECT_ERROR(BudgetExceeded, [&] {
            for (; count < 100'000; ++count) scene_->set(gridPos(count, 40), mesh);
        }());
        return count;
    }

    /// Commits one batch, which removes the sections at `removed`, and adds one at `added`.
    void exchange(const std::vector<SectionPos>& removed, const SectionPos& added, const SectionMesh& mesh) {
        if (isTerrain()) {
            std::vector<SectionUpdate> batch{{added, mesh}};
            for (const SectionPos& pos : removed) batch.push_back({pos});
            Terrain& terrain = terrainOf(*scene_);
            terrain.discardBatch();
            terrain.enqueue(batch);
            terrain.commit();
            return;
        }
        auto& scene = dynamic_cast<MeshScene&>(*scene_);
        ChunkFaces faces(1);
        for (const Quad quad : mesh.layer(Layer::Solid).quads) faces[0].push_back(faceOf(quad, {}));
        HostChunk chunk = scene.makeChunk(sectionKey(added), originOf(added), faces);
        std::vector<MeshChunk> batch{chunk.desc()};
        for (const SectionPos& pos : removed) batch.push_back({.key = sectionKey(pos)});
        scene.store().discardBatch();
        scene.store().enqueue(batch);
        scene.store().commit();
        scene.track(std::move(chunk));
        for (const SectionPos& pos : removed) scene.remove(pos);
    }

    MemoryLedger ledger;

private:
    std::unique_ptr<Scene> scene_;
};
INSTANTIATE_TEST_SUITE_P(, Paging, testing::Values(Meshes::Terrain, Meshes::MeshStore),
                         testing::PrintToStringParamName());

/// The translucent quads lie above the others.
SectionMesh meshOfThreeLayers(std::size_t solid) {
    const auto quadsOf = [](std::size_t count, Layer layer) { return meshOfQuads(count, layer).layer(layer).quads; };
    std::vector<Quad> translucent(solid / 16 + 1);
    for (int i = 0; i < std::ssize(translucent); ++i) translucent[i] = packQuad({.cell = {i % 16, 15, i / 16}});
    return SectionMesh({quadsOf(solid, Layer::Solid), quadsOf(solid / 2, Layer::Cutout), translucent});
}

TEST_P(Paging, AWorldStreamsInForFewAllocationsAndShortCopies) {
    Scene& scene = open();
    std::vector<View> views;
    views.reserve(5);
    for (int i = 0; i < 5; ++i) views.push_back(scene.createView());
    const SectionMesh mesh = meshOfThreeLayers(2000);
    std::size_t allocatedBytes = 0;
    for (int i = 0; memory().liveBytes < 160 * kMebibyte; ++i) {
        scene.set({i % 100 + 10, 0, i / 100}, mesh);
        const MemoryLedger::Counts counts = ledger.take();
        allocatedBytes += counts.allocatedBytes;
        ASSERT_LE(counts.movedBytes, 64 * kMebibyte);
        for (View& view : std::span(views).first(i % 200 == 0 ? views.size() : 0))
            scene.renderCulled(view, fromAbove());
        allocatedBytes += ledger.take().allocatedBytes;
    }
    EXPECT_LE(allocatedBytes, 6 * memory().liveBytes);
    EXPECT_LE(memory().reservedBytes, memory().liveBytes * 5 / 4);
}

TEST_P(Paging, PagesNeverPassTheBudgetAndFillMostOfIt) {
    for (const std::size_t budgetBytes : {kMebibyte / 3, 3 * kMebibyte, 11 * kMebibyte}) {
        Scene& scene = open(budgetBytes);
        View view = scene.createView();
        Random random(5);
        const int count = fillBudget(200);
        EXPECT_GT(memory().liveBytes, budgetBytes * 7 / 8);
        int accepted = 0;
        for (int i = 0; i < 600; ++i) {
            const SectionPos pos = gridPos(random.between(0, count), 40);
            if (i % 3 == 0) scene.remove(pos);
            const SectionMesh mesh = meshOfQuads(random.between(1, 900), i % 7 == 0 ? Layer::Cutout : Layer::Solid);
            const std::string error = i % 3 == 0 ? "BudgetExceeded" : errorOf([&] { scene.set(pos, mesh); });
            ASSERT_TRUE(error == "no error" || error == "BudgetExceeded") << error;
            accepted += error == "no error" ? 1 : 0;
            if (i % 20 == 0)
                scene.exact(view,
                            {makeCamera({{i + 20, 60, i + 20}, 0, -90}, {.parallelHalfHeight = 64}, {0, 0, 128, 128})});
        }
        EXPECT_GT(accepted, 100);
        EXPECT_LE(ledger.mostPageBytes(), budgetBytes);
    }
}

TEST_P(Paging, ASectionFitsInTheFreeHalfOfAFragmentedBudget) {
    const std::size_t quadBytes = isTerrain() ? 8 : 100;
    for (const std::size_t budgetBytes : {16'000 * quadBytes, 50'000 * quadBytes}) {
        Scene& scene = open(budgetBytes);
        View view = scene.createView();
        const int count = fillBudget(64);
        for (int i = 0; i < count; i += 2) scene.remove(gridPos(i, 40));
        const std::size_t before = scene.exact(view, fromAbove()).coveredSamples;
        scene.set({0, 1, 0}, meshOfQuads(4096));
        EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, before + 256);
        EXPECT_LE(ledger.mostPageBytes(), budgetBytes);
    }
}

TEST_P(Paging, ABatchsRemovalsCountBeforeItsAdditions) {
    const std::size_t budgetBytes = isTerrain() ? kMebibyte / 2 : 4 * kMebibyte;
    Scene& scene = open(budgetBytes);
    View view = scene.createView();
    const int count = fillBudget(64);
    ASSERT_GT(count, 400);
    const auto everyFourth = [](int removals) {
        std::vector<SectionPos> positions(removals);
        for (int i = 0; i < removals; ++i) positions[i] = gridPos(4 * i, 40);
        return positions;
    };
    const Frame before = scene.exact(view, fromAbove());
    EXPECT_ERROR(BudgetExceeded, exchange(everyFourth(10), {0, 1, 0}, meshOfQuads(4096)));
    EXPECT_TRUE(scene.exact(view, fromAbove()).image.depth == before.image.depth);
    EXPECT_EQ(scene.culler().sections().size(), count);

    exchange(everyFourth(100), {0, 1, 0}, meshOfQuads(4096));
    EXPECT_EQ(scene.culler().sections().size(), count - 99);
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, before.coveredSamples - 4 * 64 + 256);
    EXPECT_LE(ledger.mostPageBytes(), budgetBytes);
}

TEST_P(Paging, MemoryComesBackWithoutEndingAnyFrame) {
    Scene& scene = open();
    const SectionMesh mesh = meshOfThreeLayers(isTerrain() ? 300 : 40);
    constexpr int kSide = 96;
    for (int i = 0; i < kSide * kSide; ++i) scene.set({i % kSide, 0, i / kSide}, mesh);
    for (int i = 0; i < kSide * kSide; ++i) {
        if (i % 4 != 3 || i / kSide % 4 != 3) scene.remove({i % kSide, 0, i / kSide});
    }
    EXPECT_GT(memory().reservedBytes, 8 * memory().liveBytes);

    // Each view draws again after the other has begun a frame, and so moved what it can.
    const Shot shot{makeCamera({{1400, 200, 1400}, 0, -90}, {.parallelHalfHeight = 64}, {0, 0, 128, 128})};
    View view = scene.createView();
    View other = scene.createView({.quadBudget = 0});
    other.setCamera(shot.camera);
    bool busy = false;
    scene.aroundCalls = [&](const std::function<void()>& call, bool) {
        if (!std::exchange(busy, true)) {
            scene.cullEarly(other);
            scene.cullLate(other, DepthSource::none());
            busy = false;
        }
        call();
    };
    const Frame first = scene.exact(view, shot);
    EXPECT_GT(first.blendedSamples, 0U);
    for (int frame = 0; frame < 300; ++frame) {
        const Frame drawn = scene.renderCulled(view, shot);
        ASSERT_TRUE(drawn.image.depth == first.image.depth) << frame;
        ASSERT_EQ(drawn.blendedSamples, first.blendedSamples) << frame;
    }
    scene.exact(view, shot);
    EXPECT_LE(memory().reservedBytes, 2 * memory().liveBytes);
    scene.aroundCalls = nullptr;
    scene.clear();
    EXPECT_EQ(scene.culler().sections().size(), 0U);
    EXPECT_EQ(ledger.pageBytes(), 0U);
}

TEST_P(Paging, FourMebibytesAFrameTakeFewCopiesAndNoNewBuffers) {
    LateGpu gpu;
    Scene& scene = open();
    View view = scene.createView();
    Random random(9);
    const int quads = isTerrain() ? 512 : 64;
    std::vector<SectionMesh> meshes(32);
    for (SectionMesh& mesh : meshes) mesh = meshOfQuads(random.between(1, quads));
    const auto remesh = [&] {
        ledger.take();
        for (int i = 0; i < 2000; ++i)
            scene.set(gridPos(random.between(0, 3999), 64), meshes[random.next() % meshes.size()]);
        scene.renderCulled(view, fromAbove());
        return ledger.take();
    };
    for (int frame = 0; frame < 30; ++frame) {
        const MemoryLedger::Counts counts = remesh();
        if (frame % 3 == 2) gpu.catchUp();
        EXPECT_LE(counts.copies, 200U) << frame;
        if (frame >= 18) {
            EXPECT_EQ(counts.allocations, 0U) << frame;
        }
    }
    // From here on no fence signals.
    for (int frame = 0; frame < 25; ++frame) EXPECT_LE(remesh().allocations, 4U) << frame;
    EXPECT_LE(memory().stagingBytes, 80 * kMebibyte);
    scene.exact(view, fromAbove());
    gpu.catchUp();

    for (int frame = 0; frame < 300; ++frame) {
        scene.renderCulled(view, fromAbove());
        gpu.catchUp();
    }
    EXPECT_LE(memory().stagingBytes, 5 * kMebibyte);
}

TEST_P(Paging, AFurtherPageAddsFewDispatchesAndNoBarrier) {
    Scene& scene = open(SIZE_MAX, isTerrain() ? kMebibyte / 8 : kMebibyte);
    View view = scene.createView();
    const auto steadyCounts = [&] {
        scene.settle(view, fromAbove());
        const GlRecorder recorder;
        scene.renderCulled(view, fromAbove());
        return std::pair(recorder.count("glDispatch"), recorder.count("glMemoryBarrier"));
    };
    const auto pages = [&]() -> std::size_t {
        return isTerrain() ? terrainOf(scene).stats().pages : meshStoreOf(scene).vertexBuffers().size();
    };
    const SectionMesh mesh = meshOfThreeLayers(1000);
    scene.set({}, mesh);
    const auto [dispatches, barriers] = steadyCounts();
    const std::size_t firstPages = pages();
    for (int i = 1; i < 60; ++i) scene.set(gridPos(i, 8), mesh);
    ASSERT_GE(pages(), firstPages + 4);
    // A MeshStore also lists the late phase's indices.
    EXPECT_LE(steadyCounts().first, dispatches + (pages() - firstPages) * (isTerrain() ? 4 : 5));
    EXPECT_EQ(steadyCounts().second, barriers);
}

TEST_P(Paging, AViewThatIsSeldomDrawnHoldsNothingUpAndReportsMissNothing) {
    Scene& scene = open();
    const SectionMesh mesh = meshOfQuads(isTerrain() ? 256 : 64);
    constexpr int kSide = 80;
    const auto at = [](int i) { return SectionPos{i % kSide - kSide + 20, 0, i / kSide - kSide + 20}; };
    for (int i = 0; i < kSide * kSide; ++i) scene.set(at(i), mesh);
    for (int i = 0; i < kSide * kSide; ++i) {
        if (at(i).x < 0 || at(i).z < 0) scene.remove(at(i));
    }
    View view = scene.createView({.maxSeenSections = 100});
    View seldom = scene.createView();
    scene.settle(view, fromAbove());
    const std::size_t seen = finishedReport(view).sectionsSeen.size();
    EXPECT_GE(seen, 16U);
    for (int frame = 0; frame < 300; ++frame) {
        scene.renderCulled(view, fromAbove());
        if (frame % 10 == 0) scene.renderCulled(seldom, fromAbove());
        ASSERT_EQ(finishedReport(view).sectionsSeen.size(), seen) << frame;
    }
    EXPECT_LE(memory().reservedBytes, 2 * memory().liveBytes);
}

using PagingOfTerrain = GpuTest;

TEST_F(PagingOfTerrain, ABatchMayReplaceAllThatFillsTheBudget) {
    TerrainScene scene({.pageBytes = 64 << 10, .budgetBytes = kMebibyte});
    Terrain& terrain = scene.terrain();
    std::vector<SectionUpdate> batch;
    EXPECT_ERROR(BudgetExceeded, [&] {
        for (int i = 0; i < 1000; ++i) {
            terrain.set(gridPos(i + 16), meshOfQuads(256));
            batch.push_back({gridPos(i + 16), i % 2 == 0 ? std::nullopt : std::optional(SectionMesh())});
        }
    }());
    for (int i = 0; i < 60; ++i) batch.push_back({{i, 1, 0}, meshOfQuads(2000)});
    terrain.enqueue(batch);
    terrain.commit();
    EXPECT_EQ(terrain.stats().quads[0], 60U * 2000);
    View view = scene.createView();
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 4U * 256);
}

TEST_F(PagingOfTerrain, HolesAreJoinedAroundLocatedSections) {
    TerrainScene scene({.budgetBytes = kMebibyte / 4});
    int count = 0;
    EXPECT_ERROR(BudgetExceeded, [&] {
        for (; count < 1000; ++count) scene.set(gridPos(count, 40), meshOfQuads(64));
    }());
    for (int i = 0; i < count; i += 2) scene.remove(gridPos(i, 40));
    for (int i = 1; i < count; i += 30) EXPECT_TRUE(scene.terrain().locate(gridPos(i, 40), Pass::Primary));
    View view = scene.createView();
    const std::size_t before = scene.exact(view, fromAbove()).coveredSamples;
    scene.set({0, 1, 0}, meshOfQuads(512));
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, before + 256);
}

TEST_F(PagingOfTerrain, WhatTheHostKnowsOfASectionStaysTrue) {
    TerrainScene scene({.pageBytes = kMebibyte});
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    constexpr int kSections = 6000;
    for (int i = 0; i < kSections; ++i) scene.set(gridPos(i, 80), meshOfQuads(100));
    const SectionPos located = gridPos(kSections - 16, 80);
    const SectionPos found = gridPos(kSections / 2 + 8, 80);
    const QuadRange range = terrain.locate(located, Pass::Primary).value_or(QuadRange{});
    const SectionHandle handle = handleOf(scene, Pass::Primary, found);
    for (int i = 0; i < kSections; ++i) {
        if (i % 16 != 0) scene.remove(gridPos(i, 80));
    }
    const std::size_t before = terrain.stats().memory.reservedBytes;
    for (int frame = 0; frame < 300; ++frame) scene.renderCulled(view, fromAbove());
    EXPECT_LT(terrain.stats().memory.reservedBytes, before / 2);

    const QuadRange now = terrain.locate(located, Pass::Primary).value_or(QuadRange{});
    EXPECT_GT(now.posts.back(), 0U);
    EXPECT_EQ(std::tie(now.page, now.baseInstance, now.posts), std::tie(range.page, range.baseInstance, range.posts));
    EXPECT_NO_THROW(scene.culler().passState(Pass::Primary).setFacings(handle, 0));
}

}  // namespace
}  // namespace terracull::test
