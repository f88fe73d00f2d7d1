// Light, tint, fluids, overlays and free shapes through the C API, each against what C++ makes of the same input.
#include <terracull/mesh.hpp>

#include "c_api/released_sizes.hpp"

#include <algorithm>
#include <memory>

namespace {

using terracull::Layer;
using terracull::Material;
using terracull::SectionMesh;
using OwnedMesh = std::unique_ptr<TcMesh, void (*)(TcMesh*)>;

template <typename C, typename Cpp>
bool sameBytes(const C* first, size_t count, const std::vector<Cpp>& expected) {
    return std::ranges::equal(std::as_bytes(std::span(first, count)), std::as_bytes(std::span(expected)));
}

void expectSameMesh(const TcMesh* mesh, const SectionMesh& expected) {
    for (TcLayer index = 0; index < TC_LAYER_COUNT; ++index) {
        auto layer = output<TcLayerMesh>();
        ASSERT_OK(tcMeshLayer(mesh, index, &layer));
        const SectionMesh::LayerMesh& twin = expected.layer(static_cast<Layer>(index));
        EXPECT_TRUE(sameBytes(layer.quads, layer.quadCount, twin.quads)) << "layer " << index;
        EXPECT_TRUE(sameBytes(layer.cornerShades, 4 * layer.cornerShadeCount, twin.cornerShades)) << "layer " << index;
        EXPECT_TRUE(sameBytes(layer.shades, layer.shadeCount, twin.shades)) << "layer " << index;
    }
    TcBool lowered = 7;
    EXPECT_OK(tcMeshHasLoweredFaces(mesh, &lowered));
    EXPECT_EQ(lowered, expected.hasLoweredFaces() ? 1U : 0U);
}

/// The same small section and palette in both languages, with nothing that the first release lacked.
class CMeshLooks : public testing::Test {
protected:
    enum : uint16_t { kAir, kStone, kFilm, kWater, kPlant, kIdCount };

    CMeshLooks() {
        materials.resize(kIdCount, defaults(tcMaterialInit));
        twins.resize(kIdCount);
        const auto define = [&](uint16_t id, Material::Form form, Layer layer) {
            twins[id] = {.form = form, .layer = layer, .shapeCount = 1};
            twins[id].data.fill(id);
            materials[id].form = static_cast<TcForm>(form);
            materials[id].layer = static_cast<TcLayer>(layer);
            materials[id].shapeCount = 1;
            std::fill_n(materials[id].data, TC_FACING_COUNT, id);
        };
        define(kStone, Material::Form::Cube, Layer::Solid);
        define(kFilm, Material::Form::Cube, Layer::Cutout);
        define(kWater, Material::Form::Cube, Layer::Translucent);
        define(kPlant, Material::Form::Shapes, Layer::Cutout);
        shapes[0].edgeU[0] = shapes[0].edgeV[1] = 1;
        for (int i = 0; i < 36; ++i) {
            blocks.at(i % 6, 0, i / 6) = kStone;
            blocks.at(i % 6, 1, i / 6) = i == 14 ? kPlant : kWater;
        }
        for (uint32_t i = 0; i < TC_SECTION_CELLS; ++i) {
            light.values[i] = i * 0x01030507U;
            tint.values[i] = i * 0x0B0D1113U;
        }
    }

    TcStatus mesh() {
        TcPalette* palette = nullptr;
        TcMesh* result = nullptr;
        TcStatus status = tcPaletteCreate(materials.data(), kIdCount, shapes.data(), shapes.size(), &palette);
        if (status == TC_OK) status = tcMeshSection(blocks.values.data(), palette, &options, &result);
        tcPaletteDestroy(palette);
        made.reset(result);
        return status;
    }

    /// It also fails if nothing has changed since it was last called, since that would show nothing.
    void expectAsInCpp() {
        const SectionMesh expected = terracull::meshSection(blocks, {twins, {&twinShape, 1}}, twinOptions);
        ASSERT_OK(mesh());
        expectSameMesh(made.get(), expected);
        EXPECT_FALSE(std::ranges::all_of(std::array{Layer::Solid, Layer::Cutout, Layer::Translucent}, [&](Layer which) {
            const SectionMesh::LayerMesh& was = previous.layer(which);
            const SectionMesh::LayerMesh& is = expected.layer(which);
            return sameBytes(was.quads.data(), was.quads.size(), is.quads) && was.shades == is.shades;
        }));
        previous = expected;
    }

    std::vector<TcMaterial> materials;
    std::vector<TcShape> shapes{defaults(tcShapeInit)};
    TcMeshOptions options = defaults(tcMeshOptionsInit);
    OwnedMesh made{nullptr, tcMeshDestroy};

    std::vector<Material> twins;
    terracull::Shape twinShape{.edgeU = {1, 0, 0}, .edgeV = {0, 1, 0}};
    terracull::MeshOptions twinOptions;
    SectionMesh previous;

    terracull::SectionCells blocks;
    terracull::SectionChannels light;
    terracull::SectionChannels tint;
};

TEST_F(CMeshLooks, FluidsOverlaysAndMergingAreAsInCpp) {
    expectAsInCpp();
    materials[kWater].form = TC_FORM_FLUID;
    twins[kWater].form = Material::Form::Fluid;
    materials[kWater].fluidHeight = twins[kWater].fluidHeight = 0.5F;
    expectAsInCpp();
    EXPECT_TRUE(previous.hasLoweredFaces());

    materials[kPlant].hasFluid = 1;
    materials[kPlant].fluid = kWater;
    twins[kPlant].fluid = kWater;
    expectAsInCpp();

    materials[kStone].overlay = kFilm;
    materials[kStone].overlaidFacings = TC_ALL_FACINGS;
    twins[kStone].overlay = kFilm;
    expectAsInCpp();
    materials[kStone].overlaidFacings = twins[kStone].overlaidFacings = 1 << TC_FACING_NEG_X;
    expectAsInCpp();

    materials[kStone].neverMerges = 1;
    twins[kStone].merges = false;
    expectAsInCpp();
}

TEST_F(CMeshLooks, BlockZeroCanBeAFluid) {
    materials[kAir].form = TC_FORM_FLUID;
    twins[kAir].form = Material::Form::Fluid;
    expectAsInCpp();
    materials[kPlant].hasFluid = 1;
    twins[kPlant].fluid = kAir;
    expectAsInCpp();
}

TEST_F(CMeshLooks, LightAndTintsAreAsInCpp) {
    options.smoothLight = light.values.data();
    twinOptions.smoothLight = &light;
    expectAsInCpp();
    EXPECT_GT(previous.layer(Layer::Solid).shades.size(), 1U);

    const uint32_t* const tints[] = {tint.values.data(), nullptr, light.values.data()};
    const terracull::SectionChannels* const twinTints[] = {&tint, nullptr, &light};
    options.tints = tints;
    options.tintCount = 3;
    twinOptions.tints = twinTints;
    materials[kStone].tintedFacings = TC_ALL_FACINGS;
    for (const uint8_t index : {0, 1, 2}) {
        materials[kStone].tint = index;
        twins[kStone].tint = index;
        expectAsInCpp();
    }
    materials[kStone].tintedFacings = twins[kStone].tintedFacings = 1 << TC_FACING_POS_Y;
    expectAsInCpp();
    options.smoothLight = nullptr;
    twinOptions.smoothLight = nullptr;
    expectAsInCpp();
}

TEST_F(CMeshLooks, RefusesBadMaterials) {
    const TcMaterial good = materials[kPlant];
    const auto refused = [&](const char* words, auto spoil) {
        spoil(materials[kPlant] = good);
        EXPECT_STATUS(mesh(), INVALID_ARGUMENT);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, tcLastError());
    };
    refused("form is 4", [](TcMaterial& m) { m.form = TC_FORM_FLUID + 1; });
    refused("hasFluid is 0", [](TcMaterial& m) { m.fluid = kWater; });
    refused("overlaidFacings is 0", [](TcMaterial& m) { m.overlay = kFilm; });
    refused("tintedFacings is 0", [](TcMaterial& m) { m.tint = 1; });
    refused("fluid is 65536", [](TcMaterial& m) { m.hasFluid = m.fluid = 65536; });
    refused("overlay is 65536", [](TcMaterial& m) { m.overlaidFacings = m.overlay = 65536; });
    refused("tint is 256", [](TcMaterial& m) { m.tintedFacings = m.tint = 256; });
    refused("overlaidFacings is 256", [](TcMaterial& m) { m.overlaidFacings = 256; });
    refused("tintedFacings is 128", [](TcMaterial& m) { m.tintedFacings = 128; });
    refused("Form::Fluid", [](TcMaterial& m) { m.hasFluid = m.fluid = kStone; });
}

TEST_F(CMeshLooks, RefusesBadOptions) {
    options.tintCount = 1;
    EXPECT_STATUS(mesh(), INVALID_ARGUMENT);
    EXPECT_STREQ(tcLastError(), "InvalidArgument: tints is null");
    options.tintCount = 0;
    options.smoothLight = light.values.data();
    options.light = blocks.values.data();
    EXPECT_STATUS(mesh(), INVALID_ARGUMENT);
    options.light = nullptr;
    EXPECT_OK(mesh());
    EXPECT_STATUS(tcMeshHasLoweredFaces(made.get(), nullptr), INVALID_ARGUMENT);
}

TEST_F(CMeshLooks, TheStructsOfTheFirstReleaseMeshAsTheyDid) {
    materials = packedAsReleased(materials, kReleasedMaterialBytes);
    shapes = packedAsReleased(shapes, kReleasedShapeBytes);
    options = asReleased(options, kReleasedMeshOptionsBytes, offsetof(TcMeshOptions, closed) + sizeof(TcBool));
    expectAsInCpp();

    auto layer = asReleased(TcLayerMesh{}, kReleasedLayerMeshBytes, kReleasedLayerMeshBytes);
    const TcLayerMesh before = layer;
    ASSERT_OK(tcMeshLayer(made.get(), TC_LAYER_SOLID, &layer));
    EXPECT_EQ(layer.quadCount, previous.layer(Layer::Solid).quads.size());
    EXPECT_TRUE(layer.cornerShades == before.cornerShades && layer.shadeCount == before.shadeCount);
}

TEST_F(CMeshLooks, AnInitialiserThatLeavesTheLaterMembersZeroMeshesAsItDid) {
    for (TcMaterial& material : materials) {
        std::memset(reinterpret_cast<std::byte*>(&material) + kReleasedMaterialBytes, 0,
                    sizeof material - kReleasedMaterialBytes);
    }
    expectAsInCpp();
}

TEST(CLoweredQuads, PackAsInCppAndNotFromTheFirstReleasesStruct) {
    TcQuadDesc desc = defaults(tcQuadDescInit);
    desc.facing = TC_FACING_POS_Y;
    const std::array<uint8_t, 4> lowering{1, 2, 3, TC_MAX_LOWERING};
    std::ranges::copy(lowering, desc.lowering);
    TcQuad quad{};
    ASSERT_OK(tcPackQuad(&desc, &quad));
    EXPECT_EQ(quad.geometry, terracull::packQuad({.facing = terracull::Facing::PosY, .lowering = lowering}).geometry);
    auto back = output<TcQuadDesc>();
    ASSERT_OK(tcUnpackQuad(&quad, &back));
    EXPECT_TRUE(std::ranges::equal(back.lowering, lowering));

    TcQuadDesc released = asReleased(desc, kReleasedQuadDescBytes, offsetof(TcQuadDesc, reserved));
    TcQuad plain{};
    ASSERT_OK(tcPackQuad(&released, &plain));
    EXPECT_EQ(plain.geometry, terracull::packQuad({.facing = terracull::Facing::PosY}).geometry);
    ASSERT_OK(tcUnpackQuad(&quad, &released));
    EXPECT_EQ(released.lowering[0], kRubbish);

    ++desc.lowering[3];
    EXPECT_STATUS(tcPackQuad(&desc, &quad), FIELD_OVERFLOW);
}

TEST(CShapeThrough, IsAsInCpp) {
    const float corners[] = {0, 0.25F, 0, 1, 0, 0, 2, 1, -1, 0, 1, 0.5F};
    const terracull::Shape twin = terracull::shapeThrough({{{0, 0.25F, 0}, {1, 0, 0}, {2, 1, -1}, {0, 1, 0.5F}}});
    auto shape = output<TcShape>();
    ASSERT_OK(tcShapeThrough(corners, &shape));
    const auto point = [](const float* xyz) { return glm::vec3(xyz[0], xyz[1], xyz[2]); };
    EXPECT_TRUE(point(shape.corner) == twin.corner && point(shape.skew) == twin.skew);
    EXPECT_TRUE(point(shape.edgeU) == twin.edgeU && point(shape.edgeV) == twin.edgeV);
    EXPECT_EQ(shape.hiddenBy, TC_FACING_UNASSIGNED);
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(glm::vec2(shape.uv[i][0], shape.uv[i][1]) == twin.uv[i]);

    EXPECT_STATUS(tcShapeThrough(nullptr, &shape), INVALID_ARGUMENT);
    shape.structSize = 0;
    EXPECT_STATUS(tcShapeThrough(corners, &shape), INVALID_ARGUMENT);
}

TEST(CShadedQuads, AreAsInCpp) {
    const std::vector<terracull::Quad> twins{terracull::packQuad({.facing = terracull::Facing::NegZ, .data = 1}),
                                             terracull::packQuad({.facing = terracull::Facing::PosX, .data = 2})};
    TcQuad quads[] = {{twins[0].geometry, twins[0].data}, {twins[1].geometry, twins[1].data}};
    TcShade shades[8];
    std::vector<terracull::QuadShades> twinShades(2);
    for (uint32_t i = 0; i < 8; ++i) {
        shades[i] = {i, 100 + i};
        twinShades[i / 4][i % 4] = {i, 100 + i};
    }
    // One layer without shades, one with, and one with shades and no quads.
    const TcQuad* const quadsByLayer[] = {quads, quads, nullptr};
    const size_t counts[] = {2, 2, 0};
    const TcShade* const shadesByLayer[] = {nullptr, shades, shades};
    TcMesh* mesh = nullptr;
    ASSERT_OK(tcMeshCreateShaded(quadsByLayer, counts, shadesByLayer, &mesh));
    const OwnedMesh owner(mesh, tcMeshDestroy);
    const SectionMesh expected({twins, twins, {}}, {{{}, twinShades, {}}});
    expectSameMesh(mesh, expected);
    EXPECT_EQ(expected.layer(Layer::Cutout).shades.size(), 8U);

    EXPECT_STATUS(tcMeshCreateShaded(quadsByLayer, counts, nullptr, &mesh), INVALID_ARGUMENT);
    quads[1].data = 0x10000;
    EXPECT_STATUS(tcMeshCreateShaded(quadsByLayer, counts, shadesByLayer, &mesh), INVALID_ARGUMENT);
    EXPECT_EQ(mesh, owner.get());
}

TEST_F(CMeshLooks, HalvesLightAndTintsAsCppDoes) {
    TcPalette* palette = nullptr;
    ASSERT_OK(tcPaletteCreate(materials.data(), kIdCount, shapes.data(), shapes.size(), &palette));
    const terracull::Palette twin{twins, {&twinShape, 1}};
    terracull::SectionCells flat;
    for (size_t i = 0; i < flat.values.size(); ++i) flat.values[i] = static_cast<uint16_t>(i / 324);
    const uint16_t* const ids[8] = {nullptr, blocks.values.data()};
    const uint16_t* const flats[8] = {nullptr, flat.values.data()};
    const uint32_t* const channels[8] = {nullptr, light.values.data()};

    terracull::SectionCells narrow;
    terracull::SectionChannels wide;
    EXPECT_OK(tcDownsampleLight(ids, flats, palette, 99, narrow.values.data()));
    EXPECT_TRUE(narrow.values == terracull::downsampleLight({nullptr, &blocks}, {nullptr, &flat}, twin, 99).values);
    EXPECT_OK(tcDownsampleSmoothLight(ids, channels, palette, 98, wide.values.data()));
    EXPECT_TRUE(wide.values == terracull::downsampleLight({nullptr, &blocks}, {nullptr, &light}, twin, 98).values);
    EXPECT_OK(tcDownsampleTint(channels, 97, wide.values.data()));
    EXPECT_TRUE(wide.values == terracull::downsampleTint({nullptr, &light}, 97).values);

    EXPECT_STATUS(tcDownsampleLight(ids, nullptr, palette, 0, narrow.values.data()), INVALID_ARGUMENT);
    EXPECT_STATUS(tcDownsampleSmoothLight(nullptr, channels, palette, 0, wide.values.data()), INVALID_ARGUMENT);
    EXPECT_STATUS(tcDownsampleTint(channels, 0, nullptr), INVALID_ARGUMENT);
    tcPaletteDestroy(palette);
}

}  // namespace
