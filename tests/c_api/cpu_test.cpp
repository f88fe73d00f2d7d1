// The parts of the C API that need no GL: its conventions, the mesher, the split helper and the allocator.
#include "c_api/support.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>
#include <thread>

using testing::IsSubstring;

namespace {

TcLayerMesh layerOf(const TcMesh* mesh, TcLayer layer) {
    auto result = output<TcLayerMesh>();
    EXPECT_OK(tcMeshLayer(mesh, layer, &result));
    return result;
}

TcQuadDesc unpacked(const TcQuad& quad) {
    auto desc = output<TcQuadDesc>();
    EXPECT_OK(tcUnpackQuad(&quad, &desc));
    return desc;
}

TEST(CConventions, EveryStatusHasTheNameOfItsErrorCode) {
    const std::pair<TcStatus, const char*> names[] = {{TC_OK, "Ok"},
                                                      {TC_ERROR_INVALID_ARGUMENT, "InvalidArgument"},
                                                      {TC_ERROR_INVALID_CAMERA, "InvalidCamera"},
                                                      {TC_ERROR_INVALID_BOUNDS, "InvalidBounds"},
                                                      {TC_ERROR_RANGE_PAST_BUFFER, "RangePastBuffer"},
                                                      {TC_ERROR_FIELD_OVERFLOW, "FieldOverflow"},
                                                      {TC_ERROR_COORDINATE_OUT_OF_RANGE, "CoordinateOutOfRange"},
                                                      {TC_ERROR_TOO_MANY_PASSES, "TooManyPasses"},
                                                      {TC_ERROR_STALE_HANDLE, "StaleHandle"},
                                                      {TC_ERROR_NO_CAMERA, "NoCamera"},
                                                      {TC_ERROR_OUT_OF_ORDER, "OutOfOrder"},
                                                      {TC_ERROR_UNUSABLE_DEPTH, "UnusableDepth"},
                                                      {TC_ERROR_SHADER_FAILED, "ShaderFailed"},
                                                      {TC_ERROR_UNSUPPORTED_CONTEXT, "UnsupportedContext"},
                                                      {TC_ERROR_LIMIT_EXCEEDED, "LimitExceeded"},
                                                      {TC_ERROR_BUDGET_EXCEEDED, "BudgetExceeded"},
                                                      {TC_ERROR_OUT_OF_MEMORY, "OutOfMemory"},
                                                      {TC_ERROR_GL_FAILED, "GlFailed"},
                                                      {TC_ERROR_GL_FAILED + 1, "Unknown"},
                                                      {TC_ERROR_OUT_OF_HOST_MEMORY, "OutOfHostMemory"},
                                                      {TC_ERROR_UNEXPECTED, "Unexpected"}};
    for (const auto& [status, name] : names) EXPECT_STREQ(tcStatusName(status), name);
}

TEST(CConventions, AFailureWritesNothingAndSaysWhy) {
    const TcSectionPos pos{1 << 21, 0, 0, 0};
    uint64_t key = 77;
    EXPECT_STATUS(tcSectionKey(&pos, &key), COORDINATE_OUT_OF_RANGE);
    EXPECT_EQ(key, 77U);
    EXPECT_PRED_FORMAT2(IsSubstring, "2097152", tcLastError());

    EXPECT_STATUS(tcSectionKey(nullptr, &key), INVALID_ARGUMENT);
    EXPECT_STREQ(tcLastError(), "InvalidArgument: pos is null");
}

TEST(ThreadsCApi, EachThreadHasItsOwnLastError) {
    EXPECT_STATUS(tcSectionPos(0, nullptr), INVALID_ARGUMENT);
    std::thread([] {
        EXPECT_STREQ(tcLastError(), "");
        EXPECT_STATUS(tcAllocatorResize(nullptr, 1), INVALID_ARGUMENT);
    }).join();
    EXPECT_STREQ(tcLastError(), "InvalidArgument: outPos is null");
}

TEST(CConventions, InitGivesTheDefaultsOfCpp) {
    const TcPassDesc pass = defaults(tcPassDescInit);
    EXPECT_EQ(pass.structSize, sizeof pass);
    EXPECT_EQ(pass.indexing, TC_INDEXING_SHARED);
    EXPECT_EQ(pass.sectionSize[2], 16);
    EXPECT_EQ(pass.storageBinding, -1);
    EXPECT_TRUE(std::isinf(defaults(tcViewSettingsInit).range));
    EXPECT_EQ(defaults(tcCameraInit).samples, 1);
    EXPECT_EQ(defaults(tcCullerDescInit).initialSlots, 16384U);
    EXPECT_EQ(defaults(tcTerrainDescInit).budgetBytes, SIZE_MAX);
    EXPECT_EQ(defaults(tcMaterialInit).solidStandIn, -1);
}

TEST(CConventions, AShorterStructIsNeitherReadNorWrittenPastItsEnd) {
    constexpr size_t kEarlierSize = offsetof(TcQuadDesc, width);
    TcQuadDesc desc;
    std::memset(&desc, 0x7F, sizeof desc);
    ASSERT_OK(tcQuadDescInit(&desc, kEarlierSize));
    desc.cell[1] = 9;
    TcQuad quad;
    ASSERT_OK(tcPackQuad(&desc, &quad));
    EXPECT_EQ(unpacked(quad).width, 1);

    desc.cell[1] = 0;
    ASSERT_OK(tcUnpackQuad(&quad, &desc));
    EXPECT_EQ(desc.cell[1], 9);
    EXPECT_EQ(desc.structSize, kEarlierSize);
    EXPECT_EQ(desc.width, 0x7F7F7F7F);
}

TEST(CConventions, AnArrayOfShorterStructsHasTheirStride) {
    const struct {
        uint32_t structSize;
        TcForm form;
        TcLayer layer;
    } earlier[] = {{12, TC_FORM_EMPTY, 0}, {12, TC_FORM_EMPTY, 0}, {12, TC_FORM_CUBE, TC_LAYER_SOLID}};
    TcPalette* palette = nullptr;
    ASSERT_OK(tcPaletteCreate(reinterpret_cast<const TcMaterial*>(earlier), 3, nullptr, 0, &palette));
    std::vector<uint16_t> blocks(TC_SECTION_CELLS);
    blocks[cellIndex(1, 1, 1)] = 2;
    TcMesh* mesh = nullptr;
    ASSERT_OK(tcMeshSection(blocks.data(), palette, nullptr, &mesh));
    EXPECT_EQ(layerOf(mesh, TC_LAYER_SOLID).quadCount, 6U);
    tcMeshDestroy(mesh);
    tcPaletteDestroy(palette);
}

TEST(CConventions, RefusesAnUnknownSizeOrEnumerator) {
    TcQuad quad;
    TcQuadDesc desc = defaults(tcQuadDescInit);
    for (const uint32_t size : {0U, 14U, uint32_t{sizeof(void*)}, desc.structSize + 4}) {
        desc.structSize = size;
        EXPECT_STATUS(tcPackQuad(&desc, &quad), INVALID_ARGUMENT);
        EXPECT_PRED_FORMAT2(IsSubstring, tcVersion(), tcLastError());
        EXPECT_STATUS(tcQuadDescInit(&desc, size), INVALID_ARGUMENT);
    }
    desc = defaults(tcQuadDescInit);
    desc.facing = 256;  // It would wrap to a valid facing in the C++ enumeration.
    EXPECT_STATUS(tcPackQuad(&desc, &quad), INVALID_ARGUMENT);
}

TEST(CConventions, NoExceptionFromACallbackCrosses) {
    TcSplitMeshDesc desc = defaults(tcSplitMeshDescInit);
    desc.vertexCount = 3;
    TcSplitMesh* split = nullptr;
    desc.readPosition = [](uint32_t, float*, void*) { throw std::logic_error("the host's"); };
    EXPECT_STATUS(tcSplitMeshCreate(&desc, &split), UNEXPECTED);
    EXPECT_STREQ(tcLastError(), "Unexpected: the host's");
    desc.readPosition = [](uint32_t, float*, void*) { throw 1; };
    EXPECT_STATUS(tcSplitMeshCreate(&desc, &split), UNEXPECTED);
    desc.readPosition = [](uint32_t, float*, void*) { throw std::bad_alloc(); };
    EXPECT_STATUS(tcSplitMeshCreate(&desc, &split), OUT_OF_HOST_MEMORY);
    EXPECT_EQ(split, nullptr);
}

TEST(CKeys, RoundTrip) {
    const TcSectionPos pos{1, 2, -1, 3};
    uint64_t key = 0;
    ASSERT_OK(tcSectionKey(&pos, &key));
    EXPECT_EQ(key, 0x3000'2FFF'FFC0'0001U);
    TcSectionPos back;
    ASSERT_OK(tcSectionPos(key, &back));
    EXPECT_EQ(std::memcmp(&pos, &back, sizeof pos), 0);
}

TEST(CMesh, CarriesMaterialsShapesAndLight) {
    std::vector<TcMaterial> materials = airAndStone();
    materials.push_back(defaults(tcMaterialInit));
    materials[2].form = TC_FORM_SHAPES;
    materials[2].layer = TC_LAYER_CUTOUT;
    materials[2].firstShape = 1;
    materials[2].shapeCount = 1;
    TcShape shape = defaults(tcShapeInit);
    shape.edgeU[0] = shape.edgeV[1] = 1;
    const TcShape shapes[] = {shape, shape};
    TcPalette* palette = nullptr;
    ASSERT_OK(tcPaletteCreate(materials.data(), materials.size(), shapes, 2, &palette));

    std::vector<uint16_t> blocks(TC_SECTION_CELLS);
    std::vector<uint16_t> light(TC_SECTION_CELLS);
    blocks[cellIndex(3, 4, 5)] = 1;
    blocks[cellIndex(9, 9, 9)] = 2;
    light[cellIndex(3, 5, 5)] = 0xAB;
    TcMeshOptions options = defaults(tcMeshOptionsInit);
    options.light = light.data();
    TcMesh* mesh = nullptr;
    ASSERT_OK(tcMeshSection(blocks.data(), palette, &options, &mesh));

    const TcLayerMesh solid = layerOf(mesh, TC_LAYER_SOLID);
    ASSERT_EQ(solid.quadCount, 6U);
    EXPECT_EQ(solid.clusterCount, 1U);
    EXPECT_EQ(solid.bounds.min[1], 4);
    EXPECT_EQ(solid.bounds.max[2], 6);
    const TcQuadDesc top = unpacked(solid.quads[solid.posts[TC_FACING_POS_Y]]);
    EXPECT_EQ(top.facing, TC_FACING_POS_Y);
    EXPECT_EQ(top.cell[2], 5);
    EXPECT_EQ(top.data, 0xAB0000U + 11);
    const TcLayerMesh cutout = layerOf(mesh, TC_LAYER_CUTOUT);
    ASSERT_EQ(cutout.quadCount, 1U);
    EXPECT_EQ(unpacked(cutout.quads[0]).shape, 1);

    const TcQuad* const quads[] = {nullptr, cutout.quads, solid.quads};
    const size_t counts[] = {0, 1, 6};
    TcMesh* rebuilt = nullptr;
    ASSERT_OK(tcMeshCreate(quads, counts, &rebuilt));
    EXPECT_EQ(layerOf(rebuilt, TC_LAYER_TRANSLUCENT).quadCount, 6U);
    uint32_t shapesNeeded = 0;
    EXPECT_OK(tcMeshShapesNeeded(rebuilt, &shapesNeeded));
    EXPECT_EQ(shapesNeeded, 2U);

    const uint16_t* const children[8] = {nullptr, blocks.data()};
    std::vector<uint16_t> parent(TC_SECTION_CELLS);
    EXPECT_OK(tcDownsample(children, palette, parent.data()));
    EXPECT_EQ(parent[cellIndex(8 + 1, 2, 2)], 1);

    blocks[cellIndex(0, 0, 0)] = 3;
    EXPECT_STATUS(tcMeshSection(blocks.data(), palette, nullptr, &mesh), INVALID_ARGUMENT);
    tcMeshDestroy(rebuilt);
    tcMeshDestroy(mesh);
    tcPaletteDestroy(palette);
}

TEST(CSplitMesh, TakesIndicesOfEitherWidth) {
    float positions[3][3] = {{33, 1, 2}, {34, 1, 2}, {33, 2, 2}};
    const uint16_t narrow[] = {2, 1, 0, 0, 1, 2};
    const uint32_t wide[] = {2, 1, 0, 0, 1, 2};
    TcSplitMeshDesc desc = defaults(tcSplitMeshDescInit);
    desc.readPosition = [](uint32_t vertex, float* out, void* user) {
        std::memcpy(out, static_cast<float(*)[3]>(user)[vertex], sizeof(float[3]));
    };
    desc.readPositionUser = positions;
    desc.vertexCount = 3;
    desc.indexCount = 6;
    TcSplitMesh* split = nullptr;
    EXPECT_STATUS(tcSplitMeshCreate(&desc, &split), INVALID_ARGUMENT);

    for (const int bits : {16, 32}) {
        desc.indexBits = bits;
        desc.indices = bits == 16 ? static_cast<const void*>(narrow) : wide;
        ASSERT_OK(tcSplitMeshCreate(&desc, &split));
        const TcSplitSection* sections = nullptr;
        const uint32_t* indices = nullptr;
        size_t count = 0;
        ASSERT_OK(tcSplitMeshSections(split, &sections, &count));
        ASSERT_EQ(count, 1U);
        EXPECT_EQ(sections[0].origin[0], 32);
        EXPECT_EQ(sections[0].bounds.max[0], 2);
        EXPECT_EQ(sections[0].posts[TC_FACING_NEG_Z], 3U);
        ASSERT_OK(tcSplitMeshIndices(split, &indices, &count));
        EXPECT_EQ(std::vector(indices, indices + count), (std::vector<uint32_t>{0, 1, 2, 2, 1, 0}));
        tcSplitMeshDestroy(split);
    }
}

TEST(CAllocator, AllocatesGrowsAndFrees) {
    TcAllocator* allocator = nullptr;
    ASSERT_OK(tcAllocatorCreate(100, &allocator));
    TcBool found = 0;
    TcRange first;
    TcRange second;
    ASSERT_OK(tcAllocatorAllocate(allocator, 60, &found, &first));
    EXPECT_TRUE(found);
    EXPECT_OK(tcAllocatorAllocate(allocator, 50, &found, &second));
    EXPECT_FALSE(found);
    EXPECT_OK(tcAllocatorResize(allocator, 200));
    EXPECT_STATUS(tcAllocatorAllocate(allocator, 50, &found, nullptr), INVALID_ARGUMENT);
    ASSERT_OK(tcAllocatorAllocate(allocator, 50, &found, &second));
    EXPECT_EQ(second.offset, 60U);
    EXPECT_OK(tcAllocatorFree(allocator, &first));
    EXPECT_STATUS(tcAllocatorFree(allocator, &first), STALE_HANDLE);

    auto stats = output<TcAllocatorStats>();
    EXPECT_OK(tcAllocatorStats(allocator, &stats));
    EXPECT_EQ(stats.capacity, 200U);
    EXPECT_EQ(stats.used, 50U);
    EXPECT_EQ(stats.end, 110U);
    ASSERT_OK(tcAllocatorSlideDown(allocator, &second, &second));
    EXPECT_EQ(second.offset, 0U);
    EXPECT_OK(tcAllocatorFree(allocator, &second));
    tcAllocatorDestroy(allocator);
}

}  // namespace
