// Blocks in, picture out: terracull meshes, stores, culls and draws; the host brings the shading.
#include <terracull/terrain.hpp>

#include <example_support.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

using namespace terracull;

// A section's blocks, with a shell of one block from its neighbours. 0 is air and 1 is ground.
static SectionCells blocksOf(const SectionPos& pos) {
    SectionCells blocks;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const int ground = exampleGroundHeight(pos.x * kSectionSize + x, pos.z * kSectionSize + z);
            for (int y = -1; y <= kSectionSize; ++y) blocks.at(x, y, z) = pos.y * kSectionSize + y < ground ? 1 : 0;
        }
    }
    return blocks;
}

int main() try {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(
        headlessCreate(kExampleWidth, kExampleHeight, 0), headlessDestroy);
    if (!context || !gladLoadGL(headlessGetProcAddress)) throw std::runtime_error("no OpenGL 4.5 context");

    constexpr std::uint32_t kGrass = 0x3C9A58, kSoil = 0x3F6286;  // Quad::data is the host's: here, a colour.
    const Material materials[] = {{},
                                  {.form = Material::Form::Cube, .data = {kSoil, kGrass, kSoil, kSoil, kSoil, kSoil}}};
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress}});
    for (int i = 0; i < 16 * 16 * 4; ++i) {
        const SectionPos pos{i % 16 - 8, i / 256, i / 16 % 16 - 8};
        terrain.set(pos, meshSection(blocksOf(pos), {.materials = materials}));
    }
    View view = terrain.createView();
    glUseProgram(exampleProgram(EXAMPLE_DIR "/blocks.vert", terrain.vertexGlsl().c_str(), EXAMPLE_DIR "/blocks.frag"));
    glEnable(GL_DEPTH_TEST);

    for (int frame = 0; frame < kExampleFrames; ++frame) {
        const glm::dmat4 projection = glm::perspective(1.2, kExampleAspect, 0.1, 500.0);
        const glm::dmat4 rotation = glm::lookAt(glm::dvec3(0), {1, -0.3, 0.4 + 0.1 * frame}, {0, 1, 0});
        view.setCamera({.origin = {-90.3 + frame, 58.6, -80.7},
                        .clipFromOrigin = projection * rotation,
                        .viewport = {0, 0, kExampleWidth, kExampleHeight}});
        exampleBeginUnculled();
        terrain.drawUnculled(view, Pass::Primary);

        exampleBeginCulled();
        terrain.cullEarly(view);
        terrain.draw(view, Pass::Primary, Phase::Early);
        terrain.cullLate(view, DepthSource::framebuffer(0));
        terrain.draw(view, Pass::Primary, Phase::Late);
        exampleEndFrame();
    }
    return exampleFinish("01-blocks.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
