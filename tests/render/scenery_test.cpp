#include "render/pictures.hpp"
#include "render/shader_constants.hpp"
#include "render/valley.hpp"
#include "render/verifier.hpp"
#include "world/world.hpp"

namespace viewer::test {
namespace {

/// One section in the sky: a meadow with plants, a pond and a wall. The test gives it its light and tints. Under
/// X = 8 it is in daylight, and beyond that it is a cave, with a lamp's light from Z = 8 on.
class Meadow {
public:
    static constexpr int kFloorY = 512;
    static constexpr std::uint32_t kGreen = 0xFF40C060;

    explicit Meadow(Scenery scenery)
        : world({.looks = true}),
          terrain(descFor(scenery)),
          desc{.scenery = scenery},
          renderer(terrain, world.blocks(), desc) {
        const auto put = [&](int x, int y, int z, const char* name) {
            world.setBlock({x, kFloorY + y, z}, world.blocks().named(name));
        };
        for (int z = 0; z < 16; ++z) {
            for (int x = 0; x < 16; ++x) {
                const bool pond = x > 0 && x < 3 && z > 12 && z < 15;
                put(x, 0, z, "stone");
                put(x, 1, z, pond ? "water" : "grass_block");
                if (z == 6 && x < 8) {
                    for (int y = 2; y < 5; ++y) put(x, y, z, "stone");
                } else if (!pond && (x + 2 * z) % 3 == 0) {
                    put(x, 2, z, "short_grass");
                }
            }
        }
        paint(kGreen);
    }

    void paint(std::uint32_t tint) {
        const terracull::SectionPos pos{0, kFloorY / 16, 0};
        const auto cells = std::make_unique<LookCells>();
        world.fillLook(pos, *cells);
        for (int i = 0; i < 18 * 18 * 18; ++i) {
            const glm::ivec3 cell = glm::ivec3(i % 18, i / 18 % 18, i / (18 * 18)) - 1;
            cells->light.at(cell.x, cell.y, cell.z) = cell.x < 8 ? 0xFF : cell.z < 8 ? 0 : 0xEE00;
        }
        cells->tints[0].values.fill(tint);
        const std::array<const terracull::SectionChannels*, 3> tints{&cells->tints[0], &cells->tints[1],
                                                                     &cells->tints[2]};
        terrain.set(pos, terracull::meshSection(cells->blocks, world.blocks().lookPalette(),
                                                {.smoothLight = &cells->light, .tints = tints}));
    }

    static CameraDesc camera(double step = 0.0) {
        return {.eye = {4.3 + step, kFloorY + 3.6, 18.5},
                .direction = {0.2 - 0.1 * step, -0.25, -1.0},
                .width = 120,
                .height = 80,
                .farBlocks = 64.0};
    }

    /// The mean colour of four blocks by four, from straight above.
    glm::dvec3 colourAround(double x, double z, const RenderSettings& settings = {}) {
        return meanColour(
            {.eye = {x, kFloorY + 20.0, z}, .direction = {0, -1, 0}, .orthoBlocks = 4.0, .width = 16, .height = 16},
            settings);
    }
    glm::dvec3 meanColour(const CameraDesc& camera, const RenderSettings& settings = {}) {
        const Picture picture = draw(camera, settings);
        glm::dvec3 sum(0.0);
        for (std::size_t i = 0; i < picture.size(); ++i) sum[static_cast<int>(i % 3)] += picture[i];
        return sum / (camera.width * double(camera.height));
    }
    Picture draw(const CameraDesc& camera, const RenderSettings& settings = {}) {
        renderer.render(*full, camera, settings);
        return renderer.readColour();
    }
    std::vector<float> depthAt(double seconds) {
        draw(camera(), {.shading = Shading::ByCluster, .timeSeconds = seconds, .keepDepth = true});
        return renderer.readDepth();
    }

    World world;
    terracull::Terrain terrain;
    RendererDesc desc;
    Renderer renderer;
    std::unique_ptr<Strategy> full = makeFullStrategy(terrain);

private:
    [[nodiscard]] terracull::TerrainDesc descFor(Scenery scenery) const {
        terracull::test::useSharedContext();
        terracull::TerrainDesc made = terrainDescFor(scenery, world.blocks());
        made.culler.loadGl = terracull::test::spiedLoader();
        return made;
    }
};

/// Shared, so that each program is compiled once.
Meadow& windyMeadow() {
    static Meadow& meadow = *new Meadow(Scenery::Swaying);
    return meadow;
}

TEST(GameLook, ACaveIsDarkUnlessALampShinesOrLightIsOff) {
    Meadow& meadow = windyMeadow();
    const glm::dvec3 day = meadow.colourAround(4.0, 3.0);
    const glm::dvec3 cave = meadow.colourAround(13.0, 3.0);
    const glm::dvec3 lamp = meadow.colourAround(13.0, 13.0);
    EXPECT_LT(cave.g, day.g / 4.0);
    EXPECT_GT(cave.g, 4.0) << "a cave keeps its shape";
    EXPECT_GT(lamp.g, 3.0 * cave.g);
    EXPECT_GT(lamp.r / lamp.g, 1.1 * day.r / day.g) << "lamps are warmer than the day";
    EXPECT_NEAR(meadow.colourAround(13.0, 3.0, {.savedLight = false}).g, day.g, 0.1 * day.g);
}

TEST(GameLook, TintColoursGrassAndItsFringeButNotTheSoil) {
    Meadow& meadow = windyMeadow();
    const auto sideAt = [&](double y) {
        return meadow.meanColour({.eye = {4.0, Meadow::kFloorY + y, 20.0},
                                  .direction = {0, 0, -1},
                                  .orthoBlocks = 0.1,
                                  .width = 8,
                                  .height = 8});
    };
    const std::array green{meadow.colourAround(4.0, 3.0), sideAt(1.93), sideAt(1.2)};
    meadow.paint(0xFF4040E0);
    const std::array red{meadow.colourAround(4.0, 3.0), sideAt(1.93), sideAt(1.2)};
    meadow.paint(Meadow::kGreen);
    for (const std::size_t grass : {0, 1}) {
        EXPECT_GT(green[grass].g, green[grass].r) << grass;
        EXPECT_GT(red[grass].r, 1.5 * red[grass].g) << grass;
    }
    EXPECT_EQ(green[2], red[2]);
}

TEST(GameLook, PathsAgree) {
    Meadow& meadow = windyMeadow();
    const std::array lights{PointLight{.position = {6.0, Meadow::kFloorY + 4.0, 12.0}}};
    meadow.renderer.setLights(lights);
    const Picture forward = meadow.draw(Meadow::camera(), {.timeSeconds = 0.7});
    for (const RenderPath path : kPaths) {
        const RenderSettings settings{.path = path, .additiveLights = path == RenderPath::Forward, .timeSeconds = 0.7};
        EXPECT_LE(shareDiffering(forward, meadow.draw(Meadow::camera(), settings)), 0.001) << static_cast<int>(path);
    }
    meadow.renderer.setLights({});
}

TEST(GameLook, PlantsMoveWithTimeUnlessTheyAreHeld) {
    Meadow& windy = windyMeadow();
    EXPECT_NE(windy.depthAt(0.0), windy.depthAt(1.0));
    EXPECT_EQ(windy.depthAt(1.0), windy.depthAt(1.0 + glsl::kTimePeriodSeconds));
    Meadow calm(Scenery::Still);
    EXPECT_EQ(calm.depthAt(0.0), calm.depthAt(1.0));
}

TEST(GameLook, SwayingPlantsAreCulledWithNoWrongPixel) {
    Meadow& meadow = windyMeadow();
    Verifier verifier(meadow.terrain, meadow.world.blocks(), meadow.desc);
    const std::size_t resident = meadow.terrain.stats().quads[static_cast<std::size_t>(terracull::Pass::Second)];
    for (int frame = 0; frame < 6; ++frame) {
        const Verdict verdict = verifier.verify(*meadow.full, Meadow::camera(0.3 * frame),
                                                {.path = kPaths[frame % kPaths.size()],
                                                 .shadows = true,
                                                 .shadowMapTexels = kShadowTexels,
                                                 .timeSeconds = 0.4 * frame});
        EXPECT_EQ(verdict.wrongPixels(), 0U) << frame;
        EXPECT_GT(verdict.cutoutsVisible, 20U) << frame;
    }
    EXPECT_LT(meadow.full->quadsSubmitted(terracull::Pass::Second), resident) << "the wall hides some";
}

}  // namespace
}  // namespace viewer::test
