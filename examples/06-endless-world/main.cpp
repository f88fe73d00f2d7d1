// A flight over a world without end, streamed to 4 km with levels of detail, in which a far tower is built on the way.
#include <terracull/streamer.hpp>

#include "world.hpp"

#include <example_support.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

using namespace terracull;

namespace {

constexpr int kFrames = 12, kFrameOfEdit = 10;
constexpr Edit kTower{{1500, 60, 590}, {1519, 250, 609}, kBrick};

// Quad::data is the host's: here, a colour.
std::vector<Material> blockMaterials() {
    std::vector<Material> materials(1);
    for (const auto c : kColours) materials.push_back({.form = Material::Form::Cube, .data = {c, c, c, c, c, c}});
    return materials;
}

// A game would run this on its worker threads.
void make(const SectionTask& task, const World& world, const Palette& palette, Streamer& streamer) {
    const int cellBlocks = 1 << task.pos.level;
    SectionCells cells;
    world.read(task.pos.origin() - cellBlocks, cellBlocks, SectionCells::kSide, cells.values);
    const bool leaf = world.isSky(task.pos.origin(), task.pos.sizeBlocks());
    streamer.deliver(task, meshSection(cells, palette, {.closed = true}), leaf);
}

bool isBrickInTheMiddle() {
    std::array<std::uint8_t, 4> pixel{};
    glReadPixels(kExampleWidth / 2, kExampleHeight / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return pixel[0] > pixel[1] + 50;
}

}  // namespace

int main() try {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(
        headlessCreate(kExampleWidth, kExampleHeight, 0), headlessDestroy);
    if (!context || !gladLoadGL(headlessGetProcAddress)) throw std::runtime_error("no OpenGL 4.5 context");
    glEnable(GL_DEPTH_TEST);
    World world;

    const std::vector<Material> materials = blockMaterials();
    Terrain terrain({.culler = {.loadGl = headlessGetProcAddress}, .budgetBytes = 256 << 20, .maxLevel = 5});
    Streamer streamer(terrain, {.rangeBlocks = 4096});  // By default, the world is 256 blocks high and has no end.
    View view = terrain.createView({.lodPixels = 4});
    glUseProgram(exampleProgram(EXAMPLE_DIR "/land.vert", terrain.vertexGlsl().c_str(), EXAMPLE_DIR "/land.frag"));

    for (int frame = 0; frame < kFrames; ++frame) {
        const glm::dvec3 eye(60.3 + 3 * frame, 150.6, 330.7);
        const glm::dmat4 projection = glm::perspective(0.9, kExampleAspect, 1.0, 8000.0);
        const glm::dmat4 rotation = glm::lookAt(glm::dvec3(0), glm::dvec3(1510, 130, 600) - eye, {0, 1, 0});
        if (frame == kFrameOfEdit) {
            if (isBrickInTheMiddle()) throw std::runtime_error("the tower shows before it is built");
            world.apply(kTower);
            streamer.edit(kTower.low, kTower.high);
        }

        view.setCamera({.origin = eye,
                        .clipFromOrigin = projection * rotation,
                        .viewport = {0, 0, kExampleWidth, kExampleHeight}});
        for (const SectionTask& task : streamer.update(view).make) make(task, world, {materials}, streamer);
        exampleBeginUnculled();
        terrain.drawUnculled(view, Pass::Primary);

        exampleBeginCulled();
        terrain.cullEarly(view);
        terrain.draw(view, Pass::Primary, Phase::Early);
        terrain.cullLate(view, DepthSource::framebuffer(0));
        terrain.draw(view, Pass::Primary, Phase::Late);
        exampleEndFrame();
    }
    if (!isBrickInTheMiddle()) throw std::runtime_error("the tower does not show");
    return exampleFinish("06-endless-world.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
