// A block game's look on Terrain: an atlas, smooth light, a biome's tint, an overlay, water and swaying plants.
#include <terracull/terrain.hpp>

#include "world.hpp"

#include <example_support.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

using namespace terracull;

namespace {

// Quad::data is the host's: here, a tile and two marks.
constexpr std::uint32_t kSways = 0x100, kOverlay = 0x200;
constexpr std::uint8_t kTop = 1 << static_cast<int>(Facing::PosY), kBottom = 1 << static_cast<int>(Facing::NegY);
constexpr std::uint8_t kGrassTint = 0;

constexpr std::array<std::uint32_t, kFacingCount> all(std::uint32_t data) {
    return {data, data, data, data, data, data, data};
}

// Pairs of crossed shapes: one in the middle of its cell, and one for each tuft, which may lean out of it.
std::vector<Shape> crosses() {
    std::vector<Shape> shapes;
    for (const glm::vec3 offset : {glm::vec3(0), {0.3, 0, -0.1}, {-0.25, -0.2, 0.2}, {0.05, -0.1, 0.35}}) {
        shapes.push_back({.corner = offset + glm::vec3(0.15, 0, 0.15), .edgeU = {0.7, 0, 0.7}, .edgeV = {0, 1, 0}});
        shapes.push_back({.corner = offset + glm::vec3(0.15, 0, 0.85), .edgeU = {0.7, 0, -0.7}, .edgeV = {0, 1, 0}});
    }
    return shapes;
}

Material crossed(std::uint32_t data, int pair) {
    return {.form = Material::Form::Shapes,
            .layer = Layer::Cutout,
            .doubleSided = true,
            .data = all(data),
            .firstShape = static_cast<std::uint16_t>(2 * pair),
            .shapeCount = 2};
}

std::vector<Material> blockMaterials() {
    using enum Material::Form;
    std::vector<Material> materials(kTuft + kTuftCount);
    materials[kStone] = {.form = Cube, .data = all(kStoneTile)};
    materials[kSoil] = {.form = Cube, .data = all(kSoilTile)};
    materials[kGrass] = {.form = Cube,
                         .data = {kSoilTile, kTurfTile, kSoilTile, kSoilTile, kSoilTile, kSoilTile},
                         .overlay = kFringe,
                         .overlaidFacings = kAllFacings & ~(kTop | kBottom),
                         .tint = kGrassTint,
                         .tintedFacings = kTop};
    materials[kFringe] = {
        .form = Cube, .layer = Layer::Cutout, .data = all(kFringeTile | kOverlay), .tint = kGrassTint};
    materials[kWater] = {.form = Fluid, .layer = Layer::Translucent, .data = all(kWaterTile), .fluidHeight = 0.8F};
    materials[kTorch] = crossed(kTorchTile, 0);
    materials[kReed] = crossed(kReedTile, 0);
    materials[kReed].tint = kGrassTint;
    materials[kWetReed] = materials[kReed];
    materials[kWetReed].fluid = kWater;
    for (int i = 0; i < kTuftCount; ++i) {
        materials[kTuft + i] = crossed(kTuftTile | kSways, 1 + i);
        materials[kTuft + i].tint = kGrassTint;
    }
    return materials;
}

SectionMesh meshOf(const SectionPos& pos, const Palette& palette) {
    SectionCells blocks;
    SectionChannels light;
    SectionChannels grass;
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x) {
                const glm::ivec3 cell = glm::ivec3(pos.x, pos.y, pos.z) * kSectionSize + glm::ivec3(x, y, z);
                blocks.at(x, y, z) = blockAt(cell);
                light.at(x, y, z) = lightAt(cell);
                grass.at(x, y, z) = grassColourAt(cell);
            }
        }
    }
    const SectionChannels* const tints[] = {&grass};
    return meshSection(blocks, palette, {.smoothLight = &light, .tints = tints});
}

}  // namespace

int main() try {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(
        headlessCreate(kExampleWidth, kExampleHeight, 0), headlessDestroy);
    if (!context || !gladLoadGL(headlessGetProcAddress)) throw std::runtime_error("no OpenGL 4.5 context");

    const std::vector<Material> materials = blockMaterials();
    const std::vector<Shape> shapes = crosses();
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress},
                     .shapes = shapes,
                     .padding = {0.0F, 0.2F, 0.0F},
                     .movingBits = kSways,
                     .overlayBits = kOverlay,
                     .freeCorners = true});
    for (int i = 0; i < 6 * 6 * 2; ++i) {
        const SectionPos pos{i % 6 - 2, i / 36, i / 6 % 6 - 3};
        terrain.set(pos, meshOf(pos, {materials, shapes}));
    }
    View view = terrain.createView();
    glUseProgram(exampleProgram(EXAMPLE_DIR "/look.vert", terrain.vertexGlsl().c_str(), EXAMPLE_DIR "/look.frag"));
    glBindTextureUnit(0, createAtlas());
    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

    for (int frame = 0; frame < kExampleFrames; ++frame) {
        const glm::dmat4 projection = glm::perspective(0.9, kExampleAspect, 0.1, 500.0);
        const glm::dmat4 rotation = glm::lookAt(glm::dvec3(0), {1, -0.2, 0.05 * frame}, {0, 1, 0});
        view.setCamera({.origin = {-20.3, 10.4, -4.2 + 0.5 * frame},
                        .clipFromOrigin = projection * rotation,
                        .viewport = {0, 0, kExampleWidth, kExampleHeight}});
        glUniform1f(0, 0.3F * static_cast<float>(frame));
        exampleBeginUnculled();
        for (const Pass pass : {Pass::Primary, Pass::Second, Pass::Sorted}) terrain.drawUnculled(view, pass);

        exampleBeginCulled();
        terrain.cullEarly(view);
        for (const Pass pass : {Pass::Primary, Pass::Second}) terrain.draw(view, pass, Phase::Early);
        terrain.cullLate(view, DepthSource::framebuffer(0));
        for (const Pass pass : {Pass::Primary, Pass::Second}) terrain.draw(view, pass, Phase::Late);
        glEnable(GL_BLEND);
        terrain.draw(view, Pass::Sorted, Phase::Late);
        glDisable(GL_BLEND);
        exampleEndFrame();
    }
    return exampleFinish("05-game-look.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
