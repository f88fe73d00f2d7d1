// The culler and Terrain through the C API. The second example draws a host's own meshes through it.
#include "c_api/gpu_support.hpp"

#include <example_support.h>

#include <algorithm>
#include <string>

using testing::IsSubstring;

namespace {

TcMesh* solidSection() {
    const std::vector<TcMaterial> materials = airAndStone();
    std::vector<uint16_t> blocks(TC_SECTION_CELLS);
    for (int i = 0; i < 4096; ++i) blocks[cellIndex(i % 16, i / 16 % 16, i / 256)] = 1;
    TcPalette* palette = nullptr;
    TcMesh* mesh = nullptr;
    EXPECT_OK(tcPaletteCreate(materials.data(), materials.size(), nullptr, 0, &palette));
    EXPECT_OK(tcMeshSection(blocks.data(), palette, nullptr, &mesh));
    tcPaletteDestroy(palette);
    return mesh;
}

TEST(CFrustum, FindsTheEye) {
    TcCamera camera = testCamera();
    auto frustum = output<TcFrustum>();
    ASSERT_OK(tcExtractFrustum(&camera, &frustum));
    EXPECT_DOUBLE_EQ(frustum.eye[2], 40);
    EXPECT_EQ(frustum.anchor[2], 32);
    EXPECT_FLOAT_EQ(frustum.planes[4 * 4 + 2], -1);
    camera.reversed = 1;
    EXPECT_STATUS(tcExtractFrustum(&camera, &frustum), INVALID_CAMERA);
}

TEST_F(CGpu, CreationNamesWhatIsMissing) {
    TcCuller* culler = nullptr;
    cullerDesc.loadGl = nullptr;
    EXPECT_STATUS(tcCullerCreate(&cullerDesc, &culler), INVALID_ARGUMENT);
    cullerDesc.loadGl = [](const char*, void*) -> TcGlFunction { return nullptr; };
    EXPECT_STATUS(tcCullerCreate(&cullerDesc, &culler), UNSUPPORTED_CONTEXT);
    EXPECT_EQ(culler, nullptr);
}

TEST_F(CGpu, ListsWorkaroundsAndRestoresStateUnlessToldNotTo) {
    cullerDesc.indirectCount = 0;
    cullerDesc.reserved = UINT32_MAX;
    for (const TcBool skip : {0U, 1U}) {
        cullerDesc.skipStateRestore = skip;
        TcCuller* culler = nullptr;
        TcView* view = nullptr;
        ASSERT_OK(tcCullerCreate(&cullerDesc, &culler));
        auto driver = output<TcDriverInfo>();
        ASSERT_OK(tcCullerDriver(culler, &driver));
        EXPECT_TRUE(
            std::any_of(driver.workarounds, driver.workarounds + driver.workaroundCount,
                        [](const TcDriverNote& note) { return note.name == std::string("pad-indexed-draws"); }));

        ASSERT_OK(tcCullerCreateView(culler, nullptr, &view));
        ASSERT_OK(tcViewSetCamera(view, &camera));
        ASSERT_OK(tcCullerCullEarly(culler, view));
        glActiveTexture(GL_TEXTURE3);
        ASSERT_OK(tcCullerCullLate(culler, view, &depth));
        GLint unit = 0;
        glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
        EXPECT_EQ(unit, skip != 0 ? GL_TEXTURE0 : GL_TEXTURE3);
        tcViewDestroy(view);
        tcCullerDestroy(culler);
    }
}

TEST_F(CGpu, TheStructsOfTheFirstReleaseLeaveLaterMembersAtTheirDefaults) {
    constexpr size_t kReleasedPassBytes = 64;
    constexpr size_t kReleasedSettingsBytes = 44;
    static_assert(offsetof(TcPassDesc, keepEdgeOn) == kReleasedPassBytes);
    static_assert(offsetof(TcViewSettings, rangeShape) == kReleasedSettingsBytes);
    TcCuller* culler = nullptr;
    ASSERT_OK(tcCullerCreate(&cullerDesc, &culler));

    for (const size_t size : {kReleasedPassBytes, sizeof(TcPassDesc)}) {
        TcPassDesc pass;
        ASSERT_OK(tcPassDescInit(&pass, size));
        pass.gridAligned = pass.keepEdgeOn = 1;
        EXPECT_OK(tcPassConfigure(culler, TC_PASS_PRIMARY, &pass));
        auto readBack = output<TcPassDesc>();
        EXPECT_OK(tcPassGetDesc(culler, TC_PASS_PRIMARY, &readBack));
        EXPECT_EQ(readBack.keepEdgeOn != 0, size != kReleasedPassBytes);
    }

    TcViewSettings settings{.rangeShape = 77, .upAxis = 77};
    ASSERT_OK(tcViewSettingsInit(&settings, kReleasedSettingsBytes));
    TcView* view = nullptr;
    ASSERT_OK(tcCullerCreateView(culler, &settings, &view));
    EXPECT_OK(tcViewGetSettings(view, &settings));
    EXPECT_TRUE(settings.rangeShape == 77 && settings.upAxis == 77);
    settings.structSize = sizeof settings;
    EXPECT_OK(tcViewGetSettings(view, &settings));
    EXPECT_TRUE(settings.rangeShape == TC_RANGE_SPHERE && settings.upAxis == TC_UP_Y && settings.predict);
    tcViewDestroy(view);
    tcCullerDestroy(culler);
}

TEST_F(CGpu, ARangeHasAShapeAndAnUpAxis) {
    TcCuller* culler = nullptr;
    ASSERT_OK(tcCullerCreate(&cullerDesc, &culler));
    // Far from the eye along X, Y and Z, and on a diagonal. Each has twice the quads of the last, so that a count of
    // quads is a mask of sections.
    enum : uint32_t { kAlongX = 1, kAlongY = 2, kAlongZ = 4, kInTheCorner = 8 };
    const int32_t origins[][3] = {{320, 0, 32}, {0, 320, 32}, {0, 0, 352}, {96, 0, 128}};
    for (uint32_t i = 0; i < 4; ++i) {
        TcSectionDesc section = defaults(tcSectionDescInit);
        std::copy_n(origins[i], 3, section.origin);
        section.bounds = {{0, 0, 0}, {16, 16, 16}};
        EXPECT_OK(tcUngroupedPosts(0, 4U << i, section.posts));
        EXPECT_OK(tcSectionSet(culler, TC_PASS_PRIMARY, i, &section, nullptr));
    }

    TcViewSettings settings = defaults(tcViewSettingsInit);
    settings.bypassFrustum = 1;
    settings.occlusion = 0;
    settings.range = 100;
    TcView* view = nullptr;
    ASSERT_OK(tcCullerCreateView(culler, nullptr, &view));
    EXPECT_OK(tcViewSetCamera(view, &camera));
    const auto kept = [&](TcRangeShape shape, TcUpAxis up) {
        settings.rangeShape = shape;
        settings.upAxis = up;
        EXPECT_OK(tcViewSetSettings(view, &settings));
        auto readBack = output<TcViewSettings>();
        EXPECT_OK(tcViewGetSettings(view, &readBack));
        EXPECT_TRUE(readBack.rangeShape == shape && readBack.upAxis == up);
        EXPECT_OK(tcCullerCullEarly(culler, view));
        EXPECT_OK(tcCullerCullLate(culler, view, &depth));
        return primitivesDrawn(view, TC_PASS_PRIMARY);
    };
    EXPECT_EQ(kept(TC_RANGE_SPHERE, TC_UP_Y), 0U);
    EXPECT_EQ(kept(TC_RANGE_CYLINDER, 0), kAlongY);
    EXPECT_EQ(kept(TC_RANGE_SQUARE, TC_UP_Y), kAlongY | kInTheCorner);
    EXPECT_EQ(kept(TC_RANGE_CYLINDER, TC_UP_X), kAlongX | kInTheCorner);
    EXPECT_EQ(kept(TC_RANGE_CYLINDER, TC_UP_Z), kAlongZ | kInTheCorner);

    settings.upAxis = TC_UP_X + 1;
    EXPECT_STATUS(tcViewSetSettings(view, &settings), INVALID_ARGUMENT);
    settings.upAxis = TC_UP_Y;
    settings.rangeShape = TC_RANGE_SQUARE + 1;
    EXPECT_STATUS(tcViewSetSettings(view, &settings), INVALID_ARGUMENT);
    tcViewDestroy(view);
    tcCullerDestroy(culler);
}

TEST_F(CGpu, CullsAnImmediateList) {
    int loads = 0;
    std::string log;
    cullerDesc.loadGlUser = &loads;
    cullerDesc.log = [](TcLogLevel, const char* message, void* text) { *static_cast<std::string*>(text) += message; };
    cullerDesc.logUser = &log;
    cullerDesc.indirectCount = 0;
    TcCuller* culler = nullptr;
    ASSERT_OK(tcCullerCreate(&cullerDesc, &culler));
    auto driver = output<TcDriverInfo>();
    ASSERT_OK(tcCullerDriver(culler, &driver));
    EXPECT_STREQ(driver.renderer, reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    EXPECT_FALSE(driver.indirectCount);
    EXPECT_GT(loads, 0);
    EXPECT_PRED_FORMAT2(IsSubstring, driver.renderer, log);
    const char* glsl = nullptr;
    ASSERT_OK(tcCullerDrawDataGlsl(culler, 5, &glsl));
    EXPECT_PRED_FORMAT2(IsSubstring, "terracullDrawOffset", glsl);

    TcPassDesc passDesc = defaults(tcPassDescInit);
    passDesc.submission = TC_SUBMISSION_IMMEDIATE;
    TcPass pass = 0;
    TcPass foundPass = 0;
    TcBool found = 0;
    ASSERT_OK(tcPassAdd(culler, "listed", &passDesc, &pass));
    EXPECT_OK(tcPassFind(culler, "listed", &found, &foundPass));
    EXPECT_TRUE(found && foundPass == pass);
    auto readBack = output<TcPassDesc>();
    EXPECT_OK(tcPassGetDesc(culler, pass, &readBack));
    EXPECT_EQ(readBack.submission, TC_SUBMISSION_IMMEDIATE);

    TcSectionDesc section = defaults(tcSectionDescInit);
    section.bounds = {{0, 0, 0}, {16, 16, 16}};
    section.base = 100;
    EXPECT_OK(tcUngroupedPosts(0, 8, section.posts));
    EXPECT_OK(tcPassSetBufferSize(culler, pass, 0, 107, UINT32_MAX));
    EXPECT_STATUS(tcSectionSet(culler, pass, 1, &section, nullptr), RANGE_PAST_BUFFER);
    EXPECT_OK(tcPassSetBufferSize(culler, pass, 0, 108, UINT32_MAX));
    TcSection ahead = 0;
    TcSection behind = 0;
    EXPECT_OK(tcSectionSet(culler, pass, 1, &section, nullptr));
    EXPECT_OK(tcSectionFind(culler, pass, 1, &ahead));
    section.origin[2] = 64;
    EXPECT_OK(tcSectionSet(culler, pass, 2, &section, &behind));
    EXPECT_OK(tcPassBeginList(culler, pass));
    EXPECT_OK(tcPassBeginRegion(culler, pass, 7));
    EXPECT_OK(tcPassSubmit(culler, pass, ahead, TC_ALL_FACINGS));
    EXPECT_OK(tcPassSubmit(culler, pass, behind, TC_ALL_FACINGS));
    EXPECT_STATUS(tcPassSubmit(culler, pass, 0, TC_ALL_FACINGS), STALE_HANDLE);

    TcView* view = nullptr;
    ASSERT_OK(tcCullerCreateView(culler, nullptr, &view));
    EXPECT_STATUS(tcCullerCullEarly(culler, view), NO_CAMERA);
    EXPECT_OK(tcViewSetCamera(view, &camera));
    EXPECT_STATUS(tcCullerCullLate(culler, view, &depth), OUT_OF_ORDER);
    EXPECT_OK(tcCullerCullEarly(culler, view));
    GLuint prepass = 0;
    EXPECT_OK(tcViewBeginPrepass(view, &prepass));
    EXPECT_TRUE(glIsFramebuffer(prepass));
    depth.kind = TC_DEPTH_PREPASS;
    EXPECT_OK(tcCullerCullLate(culler, view, &depth));

    auto commands = output<TcIndirectCommands>();
    ASSERT_OK(tcBatchCommands(view, pass, TC_PHASE_LATE, 7, &commands));
    std::vector<uint32_t> words(size_t{commands.maxCount} * 5);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(commands.buffer, commands.offsetBytes, words.size() * 4, words.data());
    uint32_t indices = 0;
    for (size_t i = 0; i < words.size(); i += 5) indices += words[i] * words[i + 1];
    EXPECT_EQ(indices, 12U);
    EXPECT_OK(tcBatchLargestElementCount(view, pass, &indices));
    EXPECT_EQ(indices, 12U);
    auto memory = output<TcMemoryStats>();
    EXPECT_OK(tcCullerMemory(culler, &memory));
    EXPECT_GT(memory.liveBytes, 0U);

    EXPECT_OK(tcSectionRemove(culler, behind));
    EXPECT_STATUS(tcSectionRemove(culler, behind), STALE_HANDLE);
    EXPECT_OK(tcSectionFind(culler, pass, 2, &behind));
    EXPECT_EQ(behind, 0U);
    uint32_t count = 0;
    EXPECT_OK(tcSectionCount(culler, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_OK(tcPassRelease(culler, pass));
    EXPECT_OK(tcPassFind(culler, "listed", &found, &foundPass));
    EXPECT_FALSE(found);

    tcCullerDestroy(culler);
    EXPECT_STATUS(tcViewSetCamera(view, &camera), STALE_HANDLE);
    tcViewDestroy(view);
}

TEST_F(CGpu, TerrainDrawsWhatIsSeenAndReportsIt) {
    TcTerrain* terrain = nullptr;
    ASSERT_OK(tcTerrainCreate(&cullerDesc, nullptr, &terrain));
    TcMesh* mesh = solidSection();
    const TcSectionPos front{0, 0, 1, 0};
    const TcSectionPos hidden{0, 0, -6, 0};
    EXPECT_OK(tcTerrainSet(terrain, &front, mesh, 0));
    TcSectionUpdate update = defaults(tcSectionUpdateInit);
    update.pos = hidden;
    update.mesh = mesh;
    EXPECT_OK(tcTerrainEnqueue(terrain, &update, 1));
    tcMeshDestroy(mesh);
    auto committed = output<TcCommitResult>();
    EXPECT_OK(tcTerrainCommit(terrain, SIZE_MAX, &committed));
    EXPECT_EQ(committed.sections, 1U);
    TcBool discarded = 1;
    EXPECT_OK(tcTerrainDiscardBatch(terrain, &discarded));
    EXPECT_FALSE(discarded);
    auto stats = output<TcTerrainStats>();
    EXPECT_OK(tcTerrainStats(terrain, &stats));
    EXPECT_EQ(stats.quads[TC_LAYER_SOLID], 12U);

    TcView* view = nullptr;
    ASSERT_OK(tcTerrainCreateView(terrain, nullptr, &view));
    auto settings = output<TcViewSettings>();
    EXPECT_OK(tcViewGetSettings(view, &settings));
    settings.maxSeenSections = 8;
    EXPECT_OK(tcViewSetSettings(view, &settings));
    const TcWorldBox boxes[] = {{{7, 7, 35}, {9, 9, 36}}, {{7, 7, -5}, {9, 9, -4}}};
    EXPECT_OK(tcViewSetBoxes(view, boxes, 2));
    EXPECT_OK(tcViewSetCamera(view, &camera));

    const char* glsl = nullptr;
    ASSERT_OK(tcTerrainVertexGlsl(terrain, &glsl));
    glUseProgram(exampleProgram(EXAMPLE_DIR "/blocks.vert", glsl, EXAMPLE_DIR "/blocks.frag"));
    glEnable(GL_DEPTH_TEST);
    takeDepth();
    EXPECT_OK(tcTerrainDrawUnculled(terrain, view, TC_PASS_PRIMARY));
    const std::vector<float> expected = takeDepth();
    EXPECT_LT(expected[kSide * kSide / 2 + kSide / 2], 1);

    depth.kind = TC_DEPTH_FRAMEBUFFER;
    const auto drawFrame = [&] {
        EXPECT_OK(tcTerrainCullEarly(terrain, view));
        EXPECT_OK(tcTerrainDraw(terrain, view, TC_PASS_PRIMARY, TC_PHASE_EARLY, nullptr));
        EXPECT_OK(tcTerrainCullLate(terrain, view, &depth));
        EXPECT_OK(tcTerrainDraw(terrain, view, TC_PASS_PRIMARY, TC_PHASE_LATE, nullptr));
        glFinish();
        return takeDepth();
    };
    for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(drawFrame() == expected);

    auto report = output<TcViewReport>();
    ASSERT_OK(tcViewReport(view, &report));
    uint64_t value = 0;
    EXPECT_OK(tcViewFrame(view, &value));
    EXPECT_TRUE(value == 3 && report.frame == 3);
    EXPECT_EQ(std::vector(report.boxesVisible, report.boxesVisible + report.boxCount), (std::vector<uint8_t>{1, 0}));
    ASSERT_EQ(report.seenCount, 1U);
    EXPECT_OK(tcSectionKey(&front, &value));
    EXPECT_EQ(report.sectionsSeen[0].key, value);
    auto passStats = output<TcPassStats>();
    EXPECT_OK(tcViewPassStats(view, TC_PASS_PRIMARY, &passStats));
    EXPECT_EQ(passStats.primitives[TC_PHASE_EARLY] + passStats.primitives[TC_PHASE_LATE], 1U);
    EXPECT_STATUS(tcViewPassStats(view, TC_MAX_PASSES, &passStats), INVALID_ARGUMENT);
    auto memory = output<TcViewMemory>();
    EXPECT_OK(tcViewMemory(view, &memory));
    EXPECT_GT(memory.depthBytes, 0U);
    GLuint pyramid = 0;
    EXPECT_OK(tcViewPyramidTexture(view, &pyramid));
    EXPECT_TRUE(glIsTexture(pyramid));

    // The host's own command for the section in front, sent through an upload ring.
    TcBool found = 0;
    auto range = output<TcQuadRange>();
    ASSERT_OK(tcTerrainLocate(terrain, &front, TC_PASS_PRIMARY, &found, &range));
    const uint32_t command[] = {6 * (range.posts[7] - range.posts[0]), 1, 0, 4 * range.posts[0], range.baseInstance};
    TcIndirectCommands commands = defaults(tcIndirectCommandsInit);
    commands.maxCount = 1;
    glCreateBuffers(1, &commands.buffer);
    glNamedBufferStorage(commands.buffer, sizeof command, nullptr, 0);
    TcUploadRing* ring = nullptr;
    ASSERT_OK(tcUploadRingCreate(loadGl, nullptr, 4096, &ring));
    EXPECT_STATUS(tcUploadRingUpload(ring, commands.buffer, 4, command, sizeof command), RANGE_PAST_BUFFER);
    EXPECT_OK(tcUploadRingUpload(ring, commands.buffer, 0, command, sizeof command));
    tcUploadRingDestroy(ring);
    EXPECT_OK(tcTerrainDrawCommands(terrain, view, range.page, &commands));
    EXPECT_TRUE(takeDepth() == expected);

    TcCuller* culler = nullptr;
    ASSERT_OK(tcTerrainCuller(terrain, &culler));
    tcCullerDestroy(culler);  // It is the terrain's, and stays.
    TcSection section = 0;
    EXPECT_OK(tcSectionFind(culler, TC_PASS_PRIMARY, value, &section));
    EXPECT_OK(tcPassSetFacings(culler, TC_PASS_PRIMARY, section, 0));
    EXPECT_FALSE(drawFrame() == expected);

    EXPECT_OK(tcTerrainRemove(terrain, &hidden, &found));
    EXPECT_TRUE(found);
    EXPECT_OK(tcTerrainContains(terrain, &hidden, &found));
    EXPECT_FALSE(found);
    tcViewDestroy(view);
    tcTerrainDestroy(terrain);
}

TEST_F(CGpu, TerrainWantsTheChildrenOfACoarseSection) {
    TcTerrainDesc desc = defaults(tcTerrainDescInit);
    desc.maxLevel = 1;
    TcTerrain* terrain = nullptr;
    ASSERT_OK(tcTerrainCreate(&cullerDesc, &desc, &terrain));
    TcMesh* mesh = solidSection();
    const TcSectionPos coarse{0, 0, -1, 1};
    EXPECT_OK(tcTerrainSet(terrain, &coarse, mesh, 0));
    tcMeshDestroy(mesh);
    TcViewSettings settings = defaults(tcViewSettingsInit);
    settings.lodPixels = 0.1F;
    TcView* view = nullptr;
    ASSERT_OK(tcTerrainCreateView(terrain, &settings, &view));
    EXPECT_OK(tcViewSetCamera(view, &camera));
    EXPECT_OK(tcTerrainCullEarly(terrain, view));
    EXPECT_OK(tcTerrainCullLate(terrain, view, &depth));
    glFinish();

    const TcSectionPos* wanted = nullptr;
    size_t count = 0;
    EXPECT_OK(tcTerrainWanted(terrain, view, &wanted, &count));
    EXPECT_EQ(count, 8U);
    for (size_t i = 0; i < count; ++i) EXPECT_TRUE(wanted[i].level == 0 && wanted[i].z >> 1 == coarse.z);
    tcViewDestroy(view);
    tcTerrainDestroy(terrain);
}

}  // namespace
