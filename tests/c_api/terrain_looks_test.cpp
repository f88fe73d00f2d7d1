// Terrain's words, added shapes and settings for a game's look, through the C API.
#include <terracull/terrain.hpp>

#include "c_api/gpu_support.hpp"
#include "c_api/released_sizes.hpp"

#include <example_support.h>

#include <array>

namespace {

class CTerrainLooks : public CGpu {
protected:
    /// What words.vert paints: how many words there are, the second of them, and the quad's data.
    using Seen = std::array<int, 3>;
    static constexpr TcSectionPos kPos{0, 0, 1, 0};

    void TearDown() override {
        tcMeshDestroy(mesh);
        tcViewDestroy(view);
        tcTerrainDestroy(terrain);
        CGpu::TearDown();
    }

    TcStatus create() {
        tcTerrainDestroy(terrain);
        terrain = nullptr;
        return tcTerrainCreate(&cullerDesc, &desc, &terrain);
    }

    std::string vertexGlsl() {
        const char* glsl = "";
        EXPECT_OK(tcTerrainVertexGlsl(terrain, &glsl));
        return glsl;
    }

    void createAndLook() {
        ASSERT_OK(create());
        ASSERT_OK(tcTerrainCreateView(terrain, nullptr, &view));
        ASSERT_OK(tcViewSetCamera(view, &camera));
        glUseProgram(exampleProgram(TEST_DIR "/words.vert", vertexGlsl().c_str(), EXAMPLE_DIR "/blocks.frag"));
    }

    const TcMesh* meshOf(const terracull::QuadDesc& quadDesc) {
        const terracull::Quad packed = terracull::packQuad(quadDesc);
        const TcQuad quad{packed.geometry, packed.data};
        const TcQuad* const quads[] = {&quad, nullptr, nullptr};
        const size_t counts[] = {1, 0, 0};
        tcMeshDestroy(mesh);
        mesh = nullptr;
        EXPECT_OK(tcMeshCreate(quads, counts, &mesh));
        return mesh;
    }

    const TcMesh* wall(uint32_t data) {
        return meshOf({.facing = terracull::Facing::PosZ, .width = 16, .height = 16, .data = data});
    }

    void apply(const TcMesh* newMesh, TcBool hasWords, const std::vector<uint32_t>& words) {
        TcSectionUpdate update = defaults(tcSectionUpdateInit);
        update.pos = kPos;
        update.mesh = newMesh;
        update.hasWords = hasWords;
        update.words = words.empty() ? nullptr : words.data();
        update.wordCount = words.size();
        EXPECT_OK(tcTerrainEnqueue(terrain, &update, 1));
        EXPECT_OK(tcTerrainCommit(terrain, SIZE_MAX, nullptr));
    }

    Seen seen(int x = kSide / 2, int y = kSide / 2) {
        glClear(GL_COLOR_BUFFER_BIT);
        EXPECT_OK(tcTerrainDrawUnculled(terrain, view, TC_PASS_PRIMARY));
        uint8_t pixel[4] = {};
        glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        return {pixel[0], pixel[1], pixel[2]};
    }

    TcTerrainDesc desc = defaults(tcTerrainDescInit);
    TcTerrain* terrain = nullptr;
    TcView* view = nullptr;
    TcMesh* mesh = nullptr;
};

TEST_F(CTerrainLooks, TheDescIsAsInCpp) {
    desc.movingBits = 0x100;
    desc.overlayBits = 0x200;
    desc.freeCorners = 1;
    desc.depthBits = 16;
    ASSERT_OK(create());
    const terracull::Terrain twin(
        {.culler = {.loadGl = headlessGetProcAddress}, .movingBits = 0x100, .overlayBits = 0x200, .freeCorners = true});
    EXPECT_TRUE(vertexGlsl() == twin.vertexGlsl());

    desc.depthBits = 8;
    EXPECT_STATUS(create(), INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "depthBits is 8", tcLastError());
}

TEST_F(CTerrainLooks, AnUpdateKeepsReplacesOrClearsWords) {
    ASSERT_NO_FATAL_FAILURE(createAndLook());
    apply(wall(1), 1, {10, 20, 30});
    EXPECT_EQ(seen(), (Seen{3, 20, 1}));
    apply(wall(2), 0, {});
    EXPECT_EQ(seen(), (Seen{3, 20, 2}));
    apply(nullptr, 1, {40, 50});
    EXPECT_EQ(seen(), (Seen{2, 50, 2}));

    const uint32_t word = 1;
    const TcSectionUpdate slips[] = {{.words = &word}, {.wordCount = 1}, {.wordCount = 1, .hasWords = 1}};
    for (TcSectionUpdate bad : slips) {
        bad.structSize = sizeof bad;
        bad.pos = kPos;
        EXPECT_STATUS(tcTerrainEnqueue(terrain, &bad, 1), INVALID_ARGUMENT);
    }

    apply(nullptr, 1, {});
    EXPECT_EQ(seen(), (Seen{0, 0, 2}));
    apply(nullptr, 0, {});
    EXPECT_EQ(seen(), Seen{});
}

TEST_F(CTerrainLooks, SetsTheWordsOfASectionThatIsThere) {
    ASSERT_NO_FATAL_FAILURE(createAndLook());
    const uint32_t words[] = {10, 20};
    TcBool found = 1;
    EXPECT_OK(tcTerrainSetWords(terrain, &kPos, words, 2, &found));
    EXPECT_FALSE(found);
    ASSERT_OK(tcTerrainSet(terrain, &kPos, wall(1), 0));
    EXPECT_OK(tcTerrainSetWords(terrain, &kPos, words, 2, &found));
    EXPECT_TRUE(found);
    EXPECT_STATUS(tcTerrainSetWords(terrain, &kPos, nullptr, 2, &found), INVALID_ARGUMENT);
    EXPECT_STATUS(tcTerrainSetWords(terrain, nullptr, words, 2, &found), INVALID_ARGUMENT);
    EXPECT_EQ(seen(), (Seen{2, 20, 1}));
    EXPECT_OK(tcTerrainSetWords(terrain, &kPos, nullptr, 0, nullptr));
    EXPECT_EQ(seen(), (Seen{0, 0, 1}));
}

TEST_F(CTerrainLooks, DrawsAFreeShapeThatWasAdded) {
    desc.freeCorners = 1;
    ASSERT_NO_FATAL_FAILURE(createAndLook());
    // The half of a square below its diagonal. Its middle is straight ahead, and it reaches 6 pixels each way.
    const float corners[] = {-1, -1, 1, 2, -1, 1, 2, 2, 1, 2, 2, 1};
    auto triangle = output<TcShape>();
    ASSERT_OK(tcShapeThrough(corners, &triangle));
    meshOf({.cell = {8, 8, 15}, .facing = terracull::Facing::Unassigned, .shape = 1, .data = 5});
    EXPECT_OK(tcTerrainAddShapes(terrain, &triangle, 1, nullptr));
    EXPECT_STATUS(tcTerrainSet(terrain, &kPos, mesh, 0), INVALID_ARGUMENT);

    uint32_t first = 77;
    EXPECT_STATUS(tcTerrainAddShapes(terrain, nullptr, 1, &first), INVALID_ARGUMENT);
    EXPECT_EQ(first, 77U);
    EXPECT_OK(tcTerrainAddShapes(terrain, &triangle, 1, &first));
    EXPECT_EQ(first, 1U);
    ASSERT_OK(tcTerrainSet(terrain, &kPos, mesh, 0));
    EXPECT_EQ(seen(38, 30), (Seen{0, 0, 5}));
    EXPECT_EQ(seen(30, 38), Seen{});
}

TEST_F(CTerrainLooks, OnlyASkewOrAUvOfItsOwnMakesAShapeFree) {
    ASSERT_OK(create());
    TcShape plain = defaults(tcShapeInit);
    plain.edgeU[0] = plain.edgeV[1] = 1;
    const auto add = [&](const TcShape& shape) { return tcTerrainAddShapes(terrain, &shape, 1, nullptr); };
    EXPECT_OK(add(plain));
    EXPECT_OK(add({.structSize = sizeof plain, .edgeU = {1, 0, 0}, .edgeV = {0, 1, 0}}));
    EXPECT_OK(
        tcTerrainAddShapes(terrain, packedAsReleased<TcShape>({plain, plain}, kReleasedShapeBytes).data(), 2, nullptr));

    TcShape skewed = plain;
    skewed.skew[2] = 0.5F;
    TcShape mapped = plain;
    mapped.uv[3][1] = 0.5F;
    for (const TcShape& shape : {skewed, mapped}) {
        EXPECT_STATUS(add(shape), INVALID_ARGUMENT);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "freeCorners", tcLastError());
    }
}

TEST_F(CTerrainLooks, TheStructsOfTheFirstReleaseLeaveLaterMembersAtTheirDefaults) {
    desc = asReleased(desc, kReleasedTerrainDescBytes, offsetof(TcTerrainDesc, reserved));
    ASSERT_NO_FATAL_FAILURE(createAndLook());
    EXPECT_TRUE(vertexGlsl() == terracull::Terrain({.culler = {.loadGl = headlessGetProcAddress}}).vertexGlsl());

    apply(wall(1), 1, {10, 20});
    const auto applyReleased = [&](const TcMesh* newMesh) {
        const auto batch = packedAsReleased<TcSectionUpdate>({{.pos = {9, 9, 9, 0}}, {.pos = kPos, .mesh = newMesh}},
                                                             kReleasedSectionUpdateBytes);
        EXPECT_OK(tcTerrainEnqueue(terrain, batch.data(), batch.size()));
        EXPECT_OK(tcTerrainCommit(terrain, SIZE_MAX, nullptr));
    };
    applyReleased(wall(2));
    EXPECT_EQ(seen(), (Seen{2, 20, 2}));
    applyReleased(nullptr);
    EXPECT_EQ(seen(), Seen{});
}

}  // namespace
