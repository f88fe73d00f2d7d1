// Times the render paths with 1,024 lights on the built-in world, taking turns on the same moving camera.
// Usage: light_bench [WIDTHxHEIGHT]
#include "render/renderer.hpp"
#include "world/world.hpp"

#include <glad/gl.h>
#include <headless_context.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>

namespace {

using namespace viewer;

constexpr int kRadiusChunks = 12;
constexpr int kLightsPerSide = 32;
constexpr int kWarmUpFrames = 2;
constexpr int kFrames = 5;

void load(const World& world, const glm::ivec3& centre, terracull::Terrain& terrain) {
    terracull::SectionCells cells;
    for (int z = centre.z / 16 - kRadiusChunks; z <= centre.z / 16 + kRadiusChunks; ++z) {
        for (int x = centre.x / 16 - kRadiusChunks; x <= centre.x / 16 + kRadiusChunks; ++x) {
            const World::Span span = world.columnSpan(x, z).value_or(World::Span{0, -1});
            for (int y = span.min; y <= span.max; ++y) {
                if (world.fill({x, y, z}, cells) != Content::Surface) continue;
                terrain.set({x, y, z}, terracull::meshSection(cells, world.blocks().palette()));
            }
        }
    }
}

glm::dvec3 above(const World& world, int x, int z, int blocks) {
    return {x + 0.5, world.surfaceHeight(x, z).value_or(0) + blocks, z + 0.5};
}

std::vector<PointLight> lightGrid(const World& world, const glm::ivec3& centre, int spacingBlocks) {
    std::vector<glm::dvec3> positions;
    positions.reserve(std::size_t{kLightsPerSide} * kLightsPerSide);
    for (int i = 0; i < kLightsPerSide * kLightsPerSide; ++i) {
        positions.push_back(above(world, centre.x + (i % kLightsPerSide - kLightsPerSide / 2) * spacingBlocks,
                                  centre.z + (i / kLightsPerSide - kLightsPerSide / 2) * spacingBlocks, 2));
    }
    return makeLights(positions);
}

void compare(const char* scene, terracull::Terrain& terrain, Renderer& renderer, CameraDesc camera) {
    constexpr std::array kPaths{RenderPath::Deferred, RenderPath::Tiled};
    const std::array strategies{makeFullStrategy(terrain), makeFullStrategy(terrain)};
    std::array<std::vector<double>, kPaths.size()> milliseconds;
    for (int frame = -kWarmUpFrames; frame < kFrames; ++frame) {
        camera.eye.x += 0.1;
        for (std::size_t i = 0; i < kPaths.size(); ++i) {
            const auto start = std::chrono::steady_clock::now();
            renderer.render(*strategies[i], camera, {.path = kPaths[i]});
            glFinish();
            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            if (frame >= 0) milliseconds[i].push_back(taken.count());
        }
    }
    for (std::vector<double>& times : milliseconds) std::sort(times.begin(), times.end());
    const double deferred = milliseconds[0][kFrames / 2];
    const double tiled = milliseconds[1][kFrames / 2];
    std::printf("%-26s deferred %9.2f ms   tiled %9.2f ms   ratio %.1f\n", scene, deferred, tiled, deferred / tiled);
}

void run(CameraDesc camera) {
    const World world;
    terracull::Terrain terrain({.culler = {.loadGl = headlessGetProcAddress},
                                .shapes = world.blocks().palette().shapes,
                                .firstBinding = kTerrainBinding});
    const glm::ivec3 centre = world.viewpoint().eye;
    load(world, centre, terrain);
    Renderer renderer(terrain, world.blocks());
    std::printf("%s, %dx%d, median of %d frames\n", terrain.culler().driver().renderer.c_str(), camera.width,
                camera.height, kFrames);

    // Both paths drop the lights outside the frustum, so how many are in view matters.
    renderer.setLights(lightGrid(world, centre, 8));
    camera.eye = above(world, centre.x, centre.z, 200) + glm::dvec3(0, 0, 120);
    camera.direction = above(world, centre.x, centre.z, 0) - camera.eye;
    compare("over all the lights", terrain, renderer, camera);
    camera.eye = above(world, centre.x, centre.z, 30);
    camera.direction = {0, -1, -2};
    compare("among the lights", terrain, renderer, camera);
}

}  // namespace

int main(int argc, char** argv) {
    CameraDesc camera;
    if (argc > 2 || (argc == 2 && std::sscanf(argv[1], "%5dx%5d", &camera.width, &camera.height) != 2)) {
        std::fputs("usage: light_bench [WIDTHxHEIGHT]\n", stderr);
        return 2;
    }
    HeadlessContext* context = headlessCreate(1, 1, 0);
    if (context == nullptr || gladLoadGL(headlessGetProcAddress) == 0) {
        std::fputs("no OpenGL 4.5 context\n", stderr);
        return 3;
    }
    int status = 0;
    try {
        run(camera);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        status = 1;
    }
    headlessDestroy(context);
    return status;
}
