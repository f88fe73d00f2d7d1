// Each member of a TcMeshStoreDesc reaches the store, and one that is zero has its default.
#include "c_api/mesh_store_support.hpp"

#include <glm/gtc/packing.hpp>

#include <cstring>
#include <stdexcept>

namespace {

TEST_F(CMeshStore, InitGivesTheDefaultsOfCpp) {
    desc = defaults(tcMeshStoreDescInit);
    EXPECT_TRUE(desc.passCount == 3 && desc.verticesPerFace == 0 && desc.scale[2] == 1 && desc.quadIndices[5] == 3);
    EXPECT_TRUE(desc.budgetBytes == SIZE_MAX && desc.sortCellSize[0] == 16 && desc.drawData == 0);
    desc.loadGl = headlessGetProcAddress;
    desc.strideBytes = sizeof(Point);
    create();
    set(chunkOf(1, front));
    EXPECT_TRUE(frame() == plain(front));
}

TEST_F(CMeshStore, RefusesABadDesc) {
    const auto expectRefused = [&](const char* word, void (*spoil)(TcMeshStoreDesc&)) {
        TcMeshStoreDesc bad = desc;
        spoil(bad);
        EXPECT_STATUS(tcMeshStoreCreate(&bad, &store), INVALID_ARGUMENT) << word;
        EXPECT_PRED_FORMAT2(testing::IsSubstring, word, tcLastError());
        EXPECT_EQ(store, nullptr);
    };
    expectRefused("structSize", [](TcMeshStoreDesc& bad) { bad.structSize = 0; });
    expectRefused("loadGl", [](TcMeshStoreDesc& bad) { bad.loadGl = nullptr; });
    expectRefused("strideBytes", [](TcMeshStoreDesc& bad) { bad.strideBytes = 0; });
    expectRefused("positionType", [](TcMeshStoreDesc& bad) { bad.positionType = TC_POSITION_UINT16 + 1; });
    expectRefused("verticesPerFace", [](TcMeshStoreDesc& bad) { bad.verticesPerFace = 5; });
    expectRefused("sortCellSize", [](TcMeshStoreDesc& bad) { bad.sortCellSize[1] = -1; });
    expectRefused("pageBytes", [](TcMeshStoreDesc& bad) { bad.pageBytes = 1; });
    expectRefused("drawData", [](TcMeshStoreDesc& bad) { bad.drawData = 8; });
    expectRefused("wordAttribute", [](TcMeshStoreDesc& bad) { bad.wordAttribute = 2; });
}

TEST_F(CMeshStore, TakesACullersDescWithEitherLoader) {
    int loads = 0;
    cullerDesc.loadGlUser = &loads;
    cullerDesc.indirectCount = 0;
    desc.culler = &cullerDesc;
    create();
    EXPECT_EQ(loads, 0);
    TcCuller* culler = nullptr;
    auto driver = output<TcDriverInfo>();
    ASSERT_OK(tcMeshStoreCuller(store, &culler));
    ASSERT_OK(tcCullerDriver(culler, &driver));
    EXPECT_FALSE(driver.indirectCount);

    desc.loadGl = nullptr;
    create();
    EXPECT_GT(loads, 0);
}

template <typename Number>
void appendNumber(std::vector<std::byte>& bytes, Number number) {
    bytes.resize(bytes.size() + sizeof number);
    std::memcpy(&*(bytes.end() - sizeof number), &number, sizeof number);
}

TEST_F(CMeshStore, ReadsEveryTypeOfPosition) {
    using Bytes = std::vector<std::byte>;
    // The offsets bring out the sign, or the top bit, of each integer. Without its offset a wall is off the grid, and
    // without its scale, out of sight.
    const struct {
        TcPositionType type;
        GLenum glType;
        float offset;
        void (*append)(Bytes&, float);
    } cases[] = {
        {TC_POSITION_FLOAT, GL_FLOAT, -10.25F, [](Bytes& to, float n) { appendNumber(to, n); }},
        {TC_POSITION_HALF, GL_HALF_FLOAT, -10.25F, [](Bytes& to, float n) { appendNumber(to, glm::packHalf1x16(n)); }},
        {TC_POSITION_INT8, GL_BYTE, 30.25F, [](Bytes& to, float n) { appendNumber<int8_t>(to, n); }},
        {TC_POSITION_UINT8, GL_UNSIGNED_BYTE, -20.25F, [](Bytes& to, float n) { appendNumber<uint8_t>(to, n); }},
        {TC_POSITION_INT16, GL_SHORT, 1000.25F, [](Bytes& to, float n) { appendNumber<int16_t>(to, n); }},
        {TC_POSITION_UINT16, GL_UNSIGNED_SHORT, -9000.25F, [](Bytes& to, float n) { appendNumber<uint16_t>(to, n); }}};
    const DepthImage expected = plain(front);
    constexpr float kScale = 0.25F;
    desc.strideBytes = 16;
    desc.positionOffsetBytes = 4;
    std::fill_n(desc.scale, 3, kScale);
    glUniform1f(kScaleUniform, kScale);
    for (const auto& [type, glType, offset, append] : cases) {
        SCOPED_TRACE(type);
        Bytes bytes;
        for (const Point& corner : front) {
            const size_t start = bytes.size();
            bytes.resize(start + desc.positionOffsetBytes);
            for (const float number : corner) append(bytes, (number - offset) / kScale);
            bytes.resize(start + desc.strideBytes);
        }
        desc.positionType = type;
        std::fill_n(desc.offset, 3, offset);
        attributeType = glType;
        glUniform1f(kOffsetUniform, offset);
        create();
        set({.structSize = sizeof(TcMeshChunk), .meshes = {{bytes.data(), front.size()}}});
        EXPECT_TRUE(frame() == expected);
        EXPECT_EQ(stats().gridFaces, 1U);
    }
}

TEST_F(CMeshStore, ReadsPositionsThroughACallback) {
    const DepthImage expected = plain(front);
    float shift = -100;
    desc.readPositionUser = &shift;
    desc.readPosition = [](const void* vertex, double* outPosition, void* user) {
        const Point& point = *static_cast<const Point*>(vertex);
        if (point[0] == 0) throw std::runtime_error("from the host");
        for (int axis = 0; axis < 3; ++axis) outPosition[axis] = point[axis] + *static_cast<float*>(user);
    };
    glUniform1f(kOffsetUniform, shift);
    create();
    set(chunkOf(1, wall(104, 104, 120)));
    EXPECT_TRUE(frame() == expected);

    const Points refused = wall(0, 0, 0);
    const TcMeshChunk chunk = chunkOf(1, refused);
    EXPECT_STATUS(tcMeshStoreSet(store, &chunk), UNEXPECTED);
    EXPECT_TRUE(frame() == expected);
}

TEST_F(CMeshStore, GivesTheShaderAChunksOriginAndWord) {
    const DepthImage expected = plain(front);
    const Points relative = wall(-60, 36, 116);
    TcMeshChunk chunk = chunkOf(1, relative);
    chunk.word = 7;
    std::copy_n(std::array{64, -32, -96}.data(), 3, chunk.origin);
    desc.chunkRelative = 1;

    desc.drawData = TC_DRAW_DATA_STORAGE_BINDING;  // Which is 0.
    create();
    set(chunk);
    TcCuller* culler = nullptr;
    const char* glsl = nullptr;
    ASSERT_OK(tcMeshStoreCuller(store, &culler));
    ASSERT_OK(tcCullerDrawDataGlsl(culler, 0, &glsl));
    useProgram((std::string(glsl) + "\n#define FROM_STORAGE\n").c_str());
    EXPECT_TRUE(frame() == expected);

    desc.drawData = TC_DRAW_DATA_OFFSET_ATTRIBUTE | TC_DRAW_DATA_WORD_ATTRIBUTE;
    desc.offsetAttribute = 1;
    desc.wordAttribute = 2;
    create();
    set(chunk);
    useProgram("#define FROM_ATTRIBUTES\n");
    EXPECT_TRUE(frame() == expected);
}

TEST_F(CMeshStore, TakesEveryKindOfFace) {
    const DepthImage expected = plain(front);
    const auto corners = [&](const std::vector<int>& order) {
        Points points;
        for (const int corner : order) points.push_back(front[corner]);
        return points;
    };
    const auto expectDrawn = [&](const TcMeshChunk& chunk, size_t faces) {
        create();
        set(chunk);
        EXPECT_TRUE(frame() == expected);
        EXPECT_EQ(stats().gridFaces + stats().otherFaces, faces);
    };
    desc.verticesPerFace = 6;
    expectDrawn(chunkOf(1, corners({0, 1, 2, 0, 2, 3})), 1);

    desc.clockwise = 1;
    glFrontFace(GL_CW);
    expectDrawn(chunkOf(1, corners({2, 1, 0, 3, 2, 0})), 1);
    desc.clockwise = 0;
    glFrontFace(GL_CCW);

    desc.verticesPerFace = 4;
    std::copy_n(std::array{0, 1, 3, 0, 3, 2}.data(), 6, desc.quadIndices);
    expectDrawn(chunkOf(1, corners({0, 1, 3, 2})), 1);

    const uint16_t narrow[] = {0, 1, 2, 0, 2, 3};
    const uint32_t wide[] = {0, 1, 2, 0, 2, 3};
    TcMeshChunk chunk = chunkOf(1, front);
    chunk.meshes[0].indexCount = 6;
    desc.verticesPerFace = 3;
    desc.indexBits = 16;
    chunk.meshes[0].indices = narrow;
    expectDrawn(chunk, 2);
    desc.indexBits = 32;
    chunk.indexBits = 16;
    expectDrawn(chunk, 2);
    chunk.indexBits = 0;
    chunk.meshes[0].indices = wide;
    expectDrawn(chunk, 2);

    chunk = chunkOf(1, front);
    EXPECT_STATUS(tcMeshStoreSet(store, &chunk), INVALID_ARGUMENT);
    EXPECT_TRUE(frame() == expected);
}

TEST_F(CMeshStore, EachPassHasItsOwnSidesAndPadding) {
    desc.doubleSided[TC_PASS_SECOND] = 1;
    desc.padding[TC_PASS_SORTED] = 4;
    create();
    const Points turnedAway(front.rbegin(), front.rend());
    const Points justOutside = wall(30, 4, 20, 1);
    for (TcPass pass = 0; pass < 3; ++pass) {
        set(chunkOf(1, turnedAway, pass));
        frame();
        // A translucent section is drawn whole.
        EXPECT_EQ(primitivesDrawn(view, pass), pass == TC_PASS_PRIMARY ? 0U : 1U) << pass;
        set(chunkOf(1, justOutside, pass));
        frame();
        EXPECT_EQ(primitivesDrawn(view, pass), pass == TC_PASS_SORTED ? 1U : 0U) << pass;
    }
}

TEST_F(CMeshStore, BlocksMayBeCentredOnWholeNumbers) {
    std::fill_n(desc.gridOffset, 3, 0.5F);
    create();
    const Points centred = wall(3.5F, 3.5F, 20.5F);
    set(chunkOf(1, centred));
    EXPECT_TRUE(frame() == plain(centred));
    EXPECT_EQ(stats().gridFaces, 1U);
}

}  // namespace
