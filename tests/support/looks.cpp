#include "support/looks.hpp"

#include "support/scene.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::test {
namespace {

std::vector<Shape> makeLookShapes() {
    std::vector<Shape> shapes(palette().shapes.begin(), palette().shapes.end());
    shapes.push_back({{-0.25F, 0, 0.125F}, {1, 0, 1}, {0, 1.5F, 0}});
    shapes.push_back({{-0.25F, 0, 1.125F}, {1, 0, -1}, {0, 1.5F, 0}});
    shapes.push_back(shapeThrough({{{0, 0, 0}, {0, 0.75F, 1}, {1, 0.125F, 1}, {1, 1, 0}}}));
    shapes.push_back(shapeThrough({{{0, 0, 0}, {0.5F, 1.75F, 0.25F}, {1, 0, 0}, {1, 0, 0}}}));
    shapes.push_back(shapeThrough({{{-1, -1, -1}, {-1, -0.5F, -1}, {2, 2, 2}, {2, 1.5F, 1.75F}}}));
    return shapes;
}

std::vector<Material> makeLookMaterials() {
    using Form = Material::Form;
    const auto shapes = static_cast<std::uint16_t>(palette().shapes.size());
    std::vector<Material> materials(palette().materials.begin(), palette().materials.end());
    materials.resize(kLookBlockCount);
    materials[kTurf] = {.form = Form::Cube, .overlay = kFringe, .overlaidFacings = 0x2D, .tint = 0};
    materials[kFringe] = {.form = Form::Cube, .layer = Layer::Cutout, .tint = 0};
    materials[kReed] = {
        .form = Form::Shapes, .layer = Layer::Cutout, .doubleSided = true, .firstShape = shapes, .shapeCount = 2};
    materials[kFoliage] = {.form = Form::Cube, .layer = Layer::Cutout, .merges = false};
    materials[kBoulder] = {.form = Form::Shapes, .firstShape = static_cast<std::uint16_t>(shapes + 2), .shapeCount = 3};
    materials[kLava] = {.form = Form::Fluid, .fluidHeight = 0.75F};
    materials[kSea] = {
        .form = Form::Fluid, .layer = Layer::Translucent, .doubleSided = true, .fluidHeight = 0.875F, .tint = 0};
    materials[kStream] = {.form = Form::Fluid, .layer = Layer::Translucent, .fluid = kSea, .fluidHeight = 0.3F};
    materials[kWeed] = materials[kReed];
    materials[kWeed].fluid = kSea;
    for (BlockId id = kTurf; id < kLookBlockCount; ++id) {
        const bool moves = id == kReed || id == kFoliage || id == kWeed || id == kStream;
        materials[id].data.fill(id | (moves ? kMoves : 0) | (id == kFringe || id == kSea ? kOverlays : 0));
    }
    return materials;
}

constexpr const char* kPaintFragment = R"(#version 450
    in vec4 paint;
    out vec4 colour;
    void main() { colour = paint; }
)";

TerrainDesc withTestCuller(TerrainDesc desc) {
    desc.culler = testCullerDesc();
    return desc;
}

}  // namespace

const Palette& lookPalette() {
    static const std::vector<Material> materials = makeLookMaterials();
    static const std::vector<Shape> shapes = makeLookShapes();
    static const Palette tables{materials, shapes};
    return tables;
}

SectionMesh meshWithLooks(const World& world, const SectionPos& pos, bool closed) {
    SectionChannels light;
    SectionChannels tint;
    for (std::size_t i = 0; i < light.values.size(); ++i) {
        const auto side = static_cast<std::size_t>(SectionCells::kSide);
        light.values[i] = static_cast<std::uint32_t>(Random(i / side / side / 5 * 7 + i % side / 6 + pos.x).next());
        tint.values[i] = static_cast<std::uint32_t>(Random(i / side % side / 7 + pos.z).next());
    }
    const std::array<const SectionChannels*, 1> tints{&tint};
    return meshSection(world.cells(pos), lookPalette(), {.closed = closed, .smoothLight = &light, .tints = tints});
}

Painter::Painter(TerrainDesc desc, const std::string& statements)
    : terrain(withTestCuller(std::move(desc))),
      program_(linkProgram({{GL_VERTEX_SHADER, "#version 450\n" + terrain.vertexGlsl() + R"(
            out vec4 paint;
            void main() {
                TerracullCorner c = terracullCorner();
                vec3 displacement = vec3(0.0);)" + statements +
                                                   "gl_Position = terracullPosition(c, displacement);}"},
                            {GL_FRAGMENT_SHADER, kPaintFragment}})) {}

Painter::~Painter() {
    glUseProgram(0);
    glDeleteProgram(program_);
}

Image Painter::paint(View& view, const Camera& camera, GLenum depthFormat) {
    const Target target({{camera.viewport.width, camera.viewport.height}, camera.viewport.samples, depthFormat});
    target.clear(camera.clip.reversed ? 0.0F : 1.0F);
    glViewport(0, 0, camera.viewport.width, camera.viewport.height);
    glClipControl(GL_LOWER_LEFT, camera.clip.zeroToOne ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    for (const GLenum off : {GL_BLEND, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL}) glDisable(off);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(camera.clip.reversed ? GL_GREATER : GL_LESS);
    glDepthMask(GL_TRUE);
    use();
    view.setCamera(camera);
    terrain.cullEarly(view);
    for (const Phase phase : {Phase::Early, Phase::Late}) {
        if (phase == Phase::Late) terrain.cullLate(view, DepthSource::texture(target.depthTexture()));
        for (const Pass pass : {Pass::Primary, Pass::Second}) terrain.draw(view, pass, phase);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDepthMask(GL_FALSE);
    terrain.draw(view, Pass::Sorted, Phase::Late);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return target.read();
}

std::size_t countPainted(const Image& image, float x) {
    return std::ranges::count_if(image.colour, [x](const glm::vec4& paint) { return std::abs(paint.x - x) < 0.25F; });
}

}  // namespace terracull::test
