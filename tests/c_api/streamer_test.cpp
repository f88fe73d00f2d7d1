// The Streamer, following levels and the helpers for sections, through the C API.
#include <terracull/streamer.hpp>

#include "c_api/gpu_support.hpp"

#include <example_support.h>

#include <array>
#include <cmath>
#include <numeric>

namespace {

using Numbers = std::vector<int32_t>;

Numbers numbersOf(const TcSectionPos& pos) {
    return {pos.x, pos.y, pos.z, pos.level};
}

TEST(CSectionHelpers, GoUpAndDownTheTree) {
    TcSectionPos pos{-3, 4, 7, 2};
    uint32_t index = 0;
    ASSERT_OK(tcSectionParent(&pos, &pos, &index));
    EXPECT_EQ(numbersOf(pos), (Numbers{-2, 2, 3, 3}));
    EXPECT_EQ(index, 5U);
    ASSERT_OK(tcSectionChild(&pos, index, &pos));

    const TcSectionPos top{0, 0, 0, TC_MAX_LEVEL}, bottom{}, huge{INT32_MAX, 0, 0, 1};
    EXPECT_STATUS(tcSectionParent(&top, &pos, nullptr), COORDINATE_OUT_OF_RANGE);
    EXPECT_STATUS(tcSectionChild(&bottom, 0, &pos), COORDINATE_OUT_OF_RANGE);
    EXPECT_STATUS(tcSectionChild(&huge, 0, &pos), COORDINATE_OUT_OF_RANGE);
    EXPECT_STATUS(tcSectionChild(&top, TC_SECTION_CHILDREN, &pos), INVALID_ARGUMENT);
    EXPECT_STATUS(tcSectionChild(nullptr, 0, &pos), INVALID_ARGUMENT);
    EXPECT_STATUS(tcSectionParent(&bottom, nullptr, &index), INVALID_ARGUMENT);
    EXPECT_EQ(numbersOf(pos), (Numbers{-3, 4, 7, 2}));
    EXPECT_EQ(index, 5U);
}

TEST(CSectionHelpers, NameTheSectionsThatTouchBlocks) {
    const int32_t low[] = {0, 40, -20}, high[] = {5, 47, 70};
    TcSectionRange range{};
    const auto corners = [&] {
        return Numbers{range.low[0], range.low[1], range.low[2], range.high[0], range.high[1], range.high[2]};
    };
    ASSERT_OK(tcSectionsTouching(low, high, 0, &range));
    EXPECT_EQ(corners(), (Numbers{-1, 2, -2, 0, 3, 4}));
    ASSERT_OK(tcSectionsTouching(low, high, 1, &range));
    EXPECT_EQ(corners(), (Numbers{-1, 1, -1, 0, 1, 2}));
    EXPECT_STATUS(tcSectionsTouching(low, high, TC_MAX_LEVEL + 1, &range), COORDINATE_OUT_OF_RANGE);
    EXPECT_STATUS(tcSectionsTouching(low, nullptr, 0, &range), INVALID_ARGUMENT);
    EXPECT_STATUS(tcSectionsTouching(low, high, 0, nullptr), INVALID_ARGUMENT);
}

template <typename Value>
void expectGathers(TcStatus (*gather)(const Value* const*, Value, Value*), Value first) {
    std::vector<Value> own(4096), east(4096), cells(TC_SECTION_CELLS);
    std::iota(own.begin(), own.end(), first);
    std::iota(east.begin(), east.end(), first + 5000);
    std::array<const Value*, TC_SECTION_NEIGHBOURHOOD> sections{};
    sections[13] = own.data();
    sections[14] = east.data();
    ASSERT_OK(gather(sections.data(), 7, cells.data()));
    EXPECT_EQ(cells[cellIndex(1, 2, 3)], own[1 + 16 * 3 + 256 * 2]);
    EXPECT_EQ(cells[cellIndex(16, 2, 3)], east[16 * 3 + 256 * 2]);
    EXPECT_EQ(std::ranges::count(cells, Value{7}), TC_SECTION_CELLS - 4096 - 256);
    EXPECT_STATUS(gather(nullptr, 0, cells.data()), INVALID_ARGUMENT);
    EXPECT_STATUS(gather(sections.data(), 0, nullptr), INVALID_ARGUMENT);
}

TEST(CSectionHelpers, GatherBlocksAndChannels) {
    expectGathers<uint16_t>(tcGatherSection, 100);
    expectGathers<uint32_t>(tcGatherSectionChannels, 1U << 30);
}

/// The world is one section of level 1 before the camera, and every section of it is a wall.
class CStreamer : public CGpu {
protected:
    void SetUp() override {
        CGpu::SetUp();
        if (HasFatalFailure()) return;
        TcTerrainDesc terrainDesc = defaults(tcTerrainDescInit);
        terrainDesc.maxLevel = 1;
        ASSERT_OK(tcTerrainCreate(&cullerDesc, &terrainDesc, &terrain));
        TcViewSettings coarse = defaults(tcViewSettingsInit);
        coarse.lodPixels = 1000;
        ASSERT_OK(tcTerrainCreateView(terrain, &coarse, &view));
        wall = meshOf({.facing = terracull::Facing::PosZ, .width = 16, .height = 16});
        std::fill_n(desc.minSection, 3, 0);
        std::fill_n(desc.maxSection, 3, 1);
        desc.detailBlocks = 0;
    }
    void TearDown() override {
        tcMeshDestroy(wall);
        tcViewDestroy(view);
        tcTerrainDestroy(terrain);
        tcStreamerDestroy(streamer);
        CGpu::TearDown();
    }

    static TcMesh* meshOf(const terracull::QuadDesc& quadDesc) {
        const terracull::Quad packed = terracull::packQuad(quadDesc);
        const TcQuad quad{packed.geometry, packed.data};
        const TcQuad* const quads[] = {&quad, nullptr, nullptr};
        const size_t counts[] = {1, 0, 0};
        TcMesh* mesh = nullptr;
        EXPECT_OK(tcMeshCreate(quads, counts, &mesh));
        return mesh;
    }

    std::vector<TcSectionTask> update(const TcCamera& from) {
        EXPECT_OK(tcViewSetCamera(view, &from));
        EXPECT_OK(tcStreamerUpdate(streamer, view, SIZE_MAX, &step));
        return {step.make, step.make + step.makeCount};
    }
    void load() {
        for (int frame = 0; frame < 3; ++frame) {
            for (const TcSectionTask& task : update(camera)) {
                EXPECT_OK(tcStreamerDeliver(streamer, &task, wall, 0, nullptr));
            }
        }
    }
    size_t sections() {
        auto stats = output<TcTerrainStats>();
        EXPECT_OK(tcTerrainStats(terrain, &stats));
        return stats.sections;
    }
    void useProgram(const char* vertexPath) {
        const char* glsl = "";
        EXPECT_OK(tcTerrainVertexGlsl(terrain, &glsl));
        glUseProgram(exampleProgram(vertexPath, glsl, EXAMPLE_DIR "/blocks.frag"));
    }

    TcStreamerDesc desc = defaults(tcStreamerDescInit);
    TcStreamStep step = output<TcStreamStep>();
    TcTerrain* terrain = nullptr;
    TcStreamer* streamer = nullptr;
    TcView* view = nullptr;
    TcMesh* wall = nullptr;
};

TEST(CStreamerDesc, HasTheDefaultsOfCpp) {
    const TcStreamerDesc c = defaults(tcStreamerDescInit);
    const terracull::StreamerDesc cpp;
    EXPECT_EQ(glm::ivec3(c.minSection[0], c.minSection[1], c.minSection[2]), cpp.minSection);
    EXPECT_EQ(glm::ivec3(c.maxSection[0], c.maxSection[1], c.maxSection[2]), cpp.maxSection);
    EXPECT_EQ(std::tie(c.rangeBlocks, c.detailBlocks, c.keepFrames, c.maxTasks),
              std::tie(cpp.rangeBlocks, cpp.detailBlocks, cpp.keepFrames, cpp.maxTasks));
}

TEST_F(CStreamer, LoadsEditsAndDrops) {
    ASSERT_OK(tcStreamerCreate(terrain, &desc, &streamer));
    const TcSectionTask top = update(camera).at(0);
    EXPECT_EQ(numbersOf(top.pos), (Numbers{0, 0, 0, 1}));
    EXPECT_EQ(top.urgent, 0U);
    EXPECT_EQ(step.pending, 1U);
    for (const TcBool first : {1U, 0U}) {
        TcBool wanted = 2, taken = 2;
        EXPECT_OK(tcStreamerWants(streamer, &top, &wanted));
        EXPECT_OK(tcStreamerDeliver(streamer, &top, wall, 0, &taken));
        EXPECT_EQ(wanted, first);
        EXPECT_EQ(taken, first);
    }
    load();
    EXPECT_EQ(sections(), 1U);
    ASSERT_OK(tcStreamerSetRange(streamer, 100, 50));
    load();
    EXPECT_EQ(sections(), 9U);
    EXPECT_EQ(step.pending, 0U);
    EXPECT_EQ(step.atBudget, 0U);

    const int32_t block[] = {24, 8, 8};
    ASSERT_OK(tcStreamerEdit(streamer, block, block));
    const std::vector<TcSectionTask> edited = update(camera);
    ASSERT_EQ(edited.size(), 2U);
    EXPECT_EQ(numbersOf(edited[0].pos), (Numbers{1, 0, 0, 0}));
    for (const TcSectionTask& task : edited) {
        EXPECT_EQ(task.urgent, 1U);
        EXPECT_OK(tcStreamerDeliver(streamer, &task, wall, 1, nullptr));
    }
    // The parent has become a leaf.
    update(camera);
    EXPECT_EQ(step.dropCount, 8U);

    TcCamera away = camera;
    away.origin[0] = 1000;
    update(away);
    ASSERT_EQ(step.dropCount, 1U);
    EXPECT_EQ(numbersOf(step.drop[0]), numbersOf(top.pos));
    EXPECT_EQ(sections(), 0U);
}

TEST_F(CStreamer, DeliversWords) {
    ASSERT_OK(tcStreamerCreate(terrain, &desc, &streamer));
    const uint32_t words[] = {5, 77, 9};
    const TcSectionTask task = update(camera).at(0);
    ASSERT_OK(tcStreamerDeliverWithWords(streamer, &task, wall, 0, words, 3, nullptr));
    update(camera);
    useProgram(TEST_DIR "/words.vert");
    ASSERT_OK(tcTerrainDrawUnculled(terrain, view, TC_PASS_PRIMARY));
    std::array<uint8_t, 4> pixel{};
    glReadPixels(kSide / 2, kSide / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    EXPECT_EQ(pixel[0], 3);
    EXPECT_EQ(pixel[1], 77);
}

TEST_F(CStreamer, AViewFollowsAnothersLevels) {
    desc.detailBlocks = 50;
    ASSERT_OK(tcStreamerCreate(terrain, &desc, &streamer));
    TcView* follower = nullptr;
    ASSERT_OK(tcTerrainCreateView(terrain, nullptr, &follower));
    EXPECT_OK(tcViewSetCamera(follower, &camera));
    EXPECT_STATUS(tcViewFollowLevels(follower, view), NO_CAMERA);
    EXPECT_STATUS(tcViewFollowLevels(follower, nullptr), INVALID_ARGUMENT);
    EXPECT_STATUS(tcViewFollowLevels(nullptr, view), INVALID_ARGUMENT);
    load();
    useProgram(EXAMPLE_DIR "/blocks.vert");
    glEnable(GL_DEPTH_TEST);
    const auto depthOf = [&](const TcView* which) {
        glClear(GL_DEPTH_BUFFER_BIT);
        EXPECT_OK(tcTerrainDrawUnculled(terrain, which, TC_PASS_PRIMARY));
        return takeDepth();
    };
    EXPECT_FALSE(depthOf(follower) == depthOf(view));
    EXPECT_OK(tcViewFollowLevels(follower, view));
    EXPECT_TRUE(depthOf(follower) == depthOf(view));
    tcViewDestroy(follower);
}

TEST_F(CStreamer, RefusesBadInput) {
    EXPECT_STATUS(tcStreamerCreate(nullptr, &desc, &streamer), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerCreate(terrain, &desc, nullptr), INVALID_ARGUMENT);
    desc.maxTasks = 0;
    EXPECT_STATUS(tcStreamerCreate(terrain, &desc, &streamer), INVALID_ARGUMENT);
    desc = defaults(tcStreamerDescInit);
    desc.structSize += 8;
    EXPECT_STATUS(tcStreamerCreate(terrain, &desc, &streamer), INVALID_ARGUMENT);
    EXPECT_EQ(streamer, nullptr);

    ASSERT_OK(tcStreamerCreate(terrain, nullptr, &streamer));
    EXPECT_STATUS(tcStreamerUpdate(streamer, view, SIZE_MAX, &step), NO_CAMERA);
    EXPECT_OK(tcViewSetCamera(view, &camera));
    TcStreamStep unsized{};
    EXPECT_STATUS(tcStreamerUpdate(streamer, view, SIZE_MAX, &unsized), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerUpdate(streamer, nullptr, SIZE_MAX, &step), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerUpdate(nullptr, view, SIZE_MAX, &step), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerSetRange(streamer, NAN, 0), INVALID_ARGUMENT);
    const int32_t block[3] = {};
    EXPECT_STATUS(tcStreamerEdit(streamer, block, nullptr), INVALID_ARGUMENT);

    // No failed call has lost the first tasks, or closes one.
    const TcSectionTask task = update(camera).at(0);
    TcMesh* unknownShape = meshOf({.facing = terracull::Facing::Unassigned, .shape = 9});
    EXPECT_STATUS(tcStreamerDeliver(streamer, &task, unknownShape, 0, nullptr), INVALID_ARGUMENT);
    tcMeshDestroy(unknownShape);
    EXPECT_STATUS(tcStreamerDeliver(streamer, &task, nullptr, 0, nullptr), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerDeliver(streamer, nullptr, wall, 0, nullptr), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerDeliverWithWords(streamer, &task, wall, 0, nullptr, 1, nullptr), INVALID_ARGUMENT);
    EXPECT_STATUS(tcStreamerWants(streamer, &task, nullptr), INVALID_ARGUMENT);
    TcBool wanted = 0;
    EXPECT_OK(tcStreamerWants(streamer, &task, &wanted));
    EXPECT_EQ(wanted, 1U);

    tcTerrainDestroy(std::exchange(terrain, nullptr));
    EXPECT_STATUS(tcStreamerDeliver(streamer, &task, wall, 0, nullptr), STALE_HANDLE);
    EXPECT_STATUS(tcStreamerUpdate(streamer, view, SIZE_MAX, &step), STALE_HANDLE);
}

}  // namespace
