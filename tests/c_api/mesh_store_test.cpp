// MeshStore's calls through the C API: edits, batches, frames and errors.
#include "c_api/mesh_store_support.hpp"

#include <cmath>
#include <cstring>
#include <thread>

namespace {

TEST_F(CMeshStore, DrawsWhatIsSeenAndReportsIt) {
    create();
    const Points hidden = wall(7, 7, -20, 2);
    set(chunkOf(UINT64_MAX, front));
    set(chunkOf(2, hidden));
    TcViewSettings settings = defaults(tcViewSettingsInit);
    settings.maxSeenSections = 8;
    tcViewDestroy(view);
    ASSERT_OK(tcMeshStoreCreateView(store, &settings, &view));
    EXPECT_STATUS(tcMeshStoreCullEarly(store, view), NO_CAMERA);
    EXPECT_OK(tcViewSetMatrix(view, kClipFromWorld, kSide, kSide));
    EXPECT_STATUS(tcMeshStoreCullLate(store, view, &depth), OUT_OF_ORDER);
    EXPECT_STATUS(tcMeshStoreDraw(store, view, TC_PASS_PRIMARY, TC_PHASE_EARLY, bind, this), OUT_OF_ORDER);

    const DepthImage expected = plain(joined(front, hidden));
    for (int i = 0; i < 3; ++i) {
        EXPECT_OK(tcMeshStoreCullEarly(store, view));
        EXPECT_OK(tcMeshStoreDraw(store, view, TC_PASS_PRIMARY, TC_PHASE_EARLY, bind, this));
        EXPECT_OK(tcMeshStoreCullLate(store, view, &depth));
        EXPECT_OK(tcMeshStoreDraw(store, view, TC_PASS_PRIMARY, TC_PHASE_LATE, bind, this));
        EXPECT_TRUE(takeDepth() == expected);
    }
    EXPECT_EQ(primitivesDrawn(view, TC_PASS_PRIMARY), 1U);
    auto report = output<TcViewReport>();
    ASSERT_OK(tcViewReport(view, &report));
    ASSERT_EQ(report.seenCount, 1U);
    EXPECT_EQ(report.sectionsSeen[0].key, UINT64_MAX);

    // The same frame again, from the buffers themselves.
    const uint32_t* buffers = nullptr;
    size_t count = 0;
    ASSERT_OK(tcMeshStoreVertexBuffers(store, &buffers, &count));
    for (uint32_t part = 0; part < count; ++part) {
        if (buffers[part] == 0) continue;
        bind(TC_PASS_PRIMARY, buffers[part], this);
        EXPECT_OK(tcBatchDraw(view, TC_PASS_PRIMARY, TC_PHASE_BOTH, part));
    }
    EXPECT_TRUE(takeDepth() == expected);

    TcCuller* culler = nullptr;
    ASSERT_OK(tcMeshStoreCuller(store, &culler));
    tcCullerDestroy(culler);  // It is the store's, and stays.
    uint32_t sections = 0;
    EXPECT_OK(tcSectionCount(culler, &sections));
    EXPECT_EQ(sections, 2U);

    tcMeshStoreDestroy(std::exchange(store, nullptr));
    EXPECT_STATUS(tcViewSetMatrix(view, kClipFromWorld, kSide, kSide), STALE_HANDLE);
}

TEST_F(CMeshStore, OneCallDrawsEveryPassAndTheSortedOneLast) {
    desc.passCount = 4;
    create();
    const Points walls[] = {wall(-4, 4, 20), wall(12, 4, 20), wall(4, 4, 24), wall(4, -8, 20)};
    const Points behindSorted = wall(7, 7, -20, 2);
    TcMeshChunk chunk = defaults(tcMeshChunkInit);
    Points all = behindSorted;
    for (TcPass pass = 0; pass < 4; ++pass) {
        chunk.meshes[pass] = {walls[pass].data(), walls[pass].size()};
        all = joined(all, walls[pass]);
    }
    set(chunk);
    set(chunkOf(1, behindSorted));

    const DepthImage expected = plain(all);
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(frame() == expected);
    EXPECT_EQ(boundPasses, (std::vector<TcPass>{0, 1, 3, 0, 1, 3, TC_PASS_SORTED}));
    EXPECT_EQ(primitivesDrawn(view, TC_PASS_PRIMARY), 2U) << "what is translucent hides nothing";
}

TEST_F(CMeshStore, AMatrixAndASizeAreACamera) {
    create();
    set(chunkOf(1, joined(front, wall(44, 4, 20))));
    const DepthImage expected = plain(front);
    const float degenerate[16] = {};
    EXPECT_STATUS(tcViewSetMatrix(view, degenerate, kSide, kSide), INVALID_CAMERA);
    EXPECT_STATUS(tcViewSetMatrix(view, nullptr, kSide, kSide), INVALID_ARGUMENT);
    EXPECT_STATUS(tcViewSetMatrix(view, kClipFromWorld, kSide, -1), INVALID_ARGUMENT);
    EXPECT_TRUE(frame() == expected);
    EXPECT_EQ(primitivesDrawn(view, TC_PASS_PRIMARY), 1U);

    // A view's textures keep its largest size, so only a new one's show the size that it was given.
    create();
    EXPECT_OK(tcViewSetMatrix(view, kClipFromWorld, 48, 32));
    EXPECT_OK(tcMeshStoreCullEarly(store, view));
    GLuint prepass = 0;
    ASSERT_OK(tcViewBeginPrepass(view, &prepass));
    GLint texture = 0;
    GLint width = 0;
    GLint height = 0;
    glGetNamedFramebufferAttachmentParameteriv(prepass, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
                                               &texture);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_WIDTH, &width);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_HEIGHT, &height);
    EXPECT_TRUE(width == 48 && height == 32);
}

TEST_F(CMeshStore, ReplacesHidesAndRemoves) {
    create();
    const Points other = joined(wall(-4, 4, 20), wall(12, 4, 20.25F));
    set(chunkOf(1, front));
    set(chunkOf(1, other));
    EXPECT_TRUE(frame() == plain(other));
    set(chunkOf(2, wall(4, 4, 100)));
    const TcMeshStoreStats held = stats();
    EXPECT_EQ(held.chunks, 2U);
    EXPECT_GE(held.sections, 2U);
    EXPECT_EQ(held.gridFaces, 2U);
    EXPECT_EQ(held.otherFaces, 1U);
    EXPECT_EQ(held.meshBytes, 12 * sizeof(Point));
    EXPECT_TRUE(held.meshBytes < held.liveBytes && held.liveBytes < held.reservedBytes && held.stagingBytes > 0);

    TcBool found = 0;
    EXPECT_OK(tcMeshStoreSetHidden(store, 1, 256, &found));
    EXPECT_TRUE(found && contains(1));
    EXPECT_TRUE(frame() == plain({}));
    EXPECT_OK(tcMeshStoreSetHidden(store, 1, 0, nullptr));
    EXPECT_TRUE(frame() == plain(other));
    EXPECT_OK(tcMeshStoreSetHidden(store, 3, 1, &found));
    EXPECT_FALSE(found);

    EXPECT_OK(tcMeshStoreRemove(store, 1, &found));
    EXPECT_TRUE(found && !contains(1));
    EXPECT_OK(tcMeshStoreRemove(store, 1, &found));
    EXPECT_FALSE(found);
    EXPECT_TRUE(frame() == plain({}));
    set(chunkOf(2, Points{}));
    EXPECT_FALSE(contains(2));
}

TEST_F(CMeshStore, BatchesFromAnotherThreadAppearWhole) {
    create();
    const Points left = wall(-4, 4, 20);
    const Points right = wall(12, 4, 20);
    std::thread([&] {
        // Overwritten before the commit, since the store must have copied it.
        std::vector<Points> vertices = {left, right, front};
        const TcMeshChunk chunks[] = {chunkOf(1, vertices[0]), chunkOf(2, vertices[1]), chunkOf(3, vertices[2])};
        EXPECT_OK(tcMeshStoreEnqueue(store, chunks, 2));
        EXPECT_OK(tcMeshStoreEnqueue(store, chunks + 2, 1));
        for (Points& points : vertices) std::fill(points.begin(), points.end(), Point{});
    }).join();
    EXPECT_TRUE(frame() == plain({}));

    auto result = output<TcCommitResult>();
    EXPECT_OK(tcMeshStoreCommit(store, 1, &result));
    EXPECT_TRUE(result.sections == 2 && result.bytes >= 8 * sizeof(Point) && result.batchesLeft == 1);
    TcBool discarded = 0;
    EXPECT_OK(tcMeshStoreDiscardBatch(store, &discarded));
    EXPECT_TRUE(discarded);
    EXPECT_OK(tcMeshStoreDiscardBatch(store, &discarded));
    EXPECT_FALSE(discarded);
    EXPECT_OK(tcMeshStoreCommit(store, SIZE_MAX, nullptr));
    EXPECT_TRUE(frame() == plain(joined(left, right)));
}

TEST_F(CMeshStore, EachErrorLeavesTheOldMeshDrawing) {
    desc.indexBits = 32;
    desc.verticesPerFace = 4;
    desc.budgetBytes = size_t{1} << 20;
    create();
    const std::vector<uint32_t> quad = {0, 1, 2, 3};
    const auto indexed = [](const Points& vertices, const std::vector<uint32_t>& indices, TcPass pass = 0) {
        TcMeshChunk chunk = chunkOf(1, vertices, pass);
        chunk.meshes[pass].indices = indices.data();
        chunk.meshes[pass].indexCount = indices.size();
        return chunk;
    };
    set(indexed(front, quad));
    const DepthImage expected = plain(front);

    const Points other = wall(-4, 4, 20);
    const auto expectRefused = [&](const TcMeshChunk& bad, TcStatus status) {
        SCOPED_TRACE(tcStatusName(status));
        EXPECT_EQ(tcMeshStoreSet(store, &bad), status) << tcLastError();
        EXPECT_TRUE(frame() == expected);

        // Bad input is refused when it is queued, and a lack of room when it is committed.
        TcMeshChunk batch[] = {indexed(other, quad), bad};
        batch[0].key = 2;
        const bool lacksRoom = status == TC_ERROR_BUDGET_EXCEEDED;
        EXPECT_EQ(tcMeshStoreEnqueue(store, batch, 2), lacksRoom ? TcStatus{TC_OK} : status) << tcLastError();
        EXPECT_EQ(tcMeshStoreCommit(store, SIZE_MAX, nullptr), lacksRoom ? status : TcStatus{TC_OK}) << tcLastError();
        EXPECT_OK(tcMeshStoreDiscardBatch(store, nullptr));
        EXPECT_TRUE(frame() == expected);
    };
    expectRefused(indexed(wall(NAN, 4, 20), quad), TC_ERROR_INVALID_BOUNDS);
    expectRefused(indexed(wall(4, INFINITY, 20), quad), TC_ERROR_INVALID_BOUNDS);
    expectRefused(indexed(other, {0, 1, 2, 4}), TC_ERROR_RANGE_PAST_BUFFER);
    expectRefused(indexed(other, {0, 1, 2}), TC_ERROR_INVALID_ARGUMENT);
    expectRefused(indexed(other, quad, 3), TC_ERROR_INVALID_ARGUMENT);
    expectRefused(indexed(wall(4, 4, 1e12F), quad), TC_ERROR_COORDINATE_OUT_OF_RANGE);

    Points tooMany;
    std::vector<uint32_t> theirIndices;
    while (tooMany.size() * sizeof(Point) <= desc.budgetBytes) {
        for (const Point& corner : other) {
            theirIndices.push_back(tooMany.size());
            tooMany.push_back(corner);
        }
    }
    expectRefused(indexed(tooMany, theirIndices), TC_ERROR_BUDGET_EXCEEDED);

    TcMeshChunk bad = indexed(other, quad);
    bad.meshes[0].vertexCount = SIZE_MAX / sizeof(Point) + 5;  // In bytes it wraps around, to a few.
    expectRefused(bad, TC_ERROR_LIMIT_EXCEEDED);
    bad.meshes[0] = {nullptr, 4, quad.data(), 4};
    expectRefused(bad, TC_ERROR_INVALID_ARGUMENT);
    bad.meshes[0] = {other.data(), 4, nullptr, 4};
    expectRefused(bad, TC_ERROR_INVALID_ARGUMENT);
    bad = indexed(other, quad);
    bad.indexBits = 8;
    expectRefused(bad, TC_ERROR_INVALID_ARGUMENT);
    bad.indexBits = 0;
    bad.structSize = 0;
    expectRefused(bad, TC_ERROR_INVALID_ARGUMENT);
}

TEST_F(CMeshStore, RefusesNullBeforeItDrawsAnything) {
    create();
    set(chunkOf(1, front));
    frame();
    EXPECT_STATUS(tcMeshStoreCullAndDraw(store, view, nullptr, bind, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreCullAndDraw(store, view, &depth, nullptr, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreCullAndDraw(store, nullptr, &depth, bind, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreCullAndDraw(nullptr, view, &depth, bind, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreDraw(store, view, TC_PASS_PRIMARY, TC_PHASE_BOTH, nullptr, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreDraw(store, view, TC_PASS_PRIMARY, TC_PHASE_BOTH + 1, bind, this), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreSet(store, nullptr), INVALID_ARGUMENT);
    EXPECT_STATUS(tcMeshStoreEnqueue(store, nullptr, 1), INVALID_ARGUMENT);
    EXPECT_TRUE(takeDepth() == plain({}));
}

TEST_F(CMeshStore, AHostCanFallBackFromAContextThatLacksSomething) {
    desc.loadGl = [](const char* name) {
        return std::strstr(name, "Compute") ? nullptr : headlessGetProcAddress(name);
    };
    const DepthImage expected = plain(front);
    EXPECT_STATUS(tcMeshStoreCreate(&desc, &store), UNSUPPORTED_CONTEXT);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "glDispatchCompute", tcLastError());
    EXPECT_EQ(store, nullptr);
    EXPECT_TRUE(plain(front) == expected);
}

}  // namespace
