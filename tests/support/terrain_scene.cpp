#include "support/terrain_scene.hpp"

#include "support/looks.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

constexpr const char* kTerrainVertex = R"(
    void main() {
        TerracullCorner c = terracullCorner();
        gl_Position = sway > 0.0 ? terracullPosition(c, displacement(c.inSection)) : terracullPosition(c);
        shade(c.id, c.data, c.inSection, c.sectionOrigin, c.normal);
    }
)";

constexpr const char* kVertexWithLooks = R"(
    void main() {
        TerracullCorner c = terracullCorner();
        uint word = terracullWord(c, c.index);
        float share = (c.data & 0x8000u) == 0u ? 0.0 : min(0.5 + c.light.y * c.tint.z + float(word & 1u), 1.0);
        gl_Position = terracullPosition(c, share * displacement(c.inSection));
        shade(c.id, c.data + word + packUnorm4x8(c.light) + packUnorm4x8(c.tint), c.inSection, c.sectionOrigin, c.normal);
    }
)";

}  // namespace

TerrainScene::TerrainScene(const TerrainSetup& setup) : TerrainScene(setup, testCullerDesc(setup.indirectCount)) {}

TerrainScene::TerrainScene(const TerrainSetup& setup, const CullerDesc& culler)
    : setup_(setup),
      terrain_({.culler = culler,
                .shapes = (setup.looks ? lookPalette() : palette()).shapes,
                .budgetBytes = setup.budgetBytes,
                .pageBytes = setup.pageBytes,
                .maxLevel = setup.maxLevel,
                .padding = {setup.padding, setup.padding, setup.padding},
                .submission = setup.submission,
                .movingBits = setup.looks ? kMoves : 0,
                .overlayBits = setup.looks ? kOverlays : 0}),
      program_(link(terrain_.vertexGlsl(), setup.looks ? kVertexWithLooks : kTerrainVertex)) {}

TerrainScene::~TerrainScene() {
    glUseProgram(0);
    glDeleteProgram(program_);
}

void TerrainScene::set(const SectionPos& pos, const SectionMesh& mesh) {
    call([&] { terrain_.set(pos, mesh); });
    track(pos);
}

void TerrainScene::remove(const SectionPos& pos) {
    call([&] { terrain_.remove(pos); });
    keys_.erase(sectionKey(pos));
}

void TerrainScene::clear() {
    while (!keys_.empty()) remove(sectionPos(*keys_.begin()));
}

void TerrainScene::cullEarly(View& view) {
    if (setup_.submission == Submission::Immediate) {
        for (const Pass pass : kDefaultPasses) {
            call([&] {
                PassState& state = culler().passState(pass);
                state.beginList();
                for (const std::uint64_t key : keys_) {
                    if (const auto section = culler().sections().find(pass, key)) state.submit(*section);
                }
            });
        }
    }
    call([&] { terrain_.cullEarly(view); });
}

void TerrainScene::cullLate(View& view, const DepthSource& depth) {
    call([&] { terrain_.cullLate(view, depth); });
}

// When the quad list is full, a range is drawn whole, in either phase, on top of those of its quads that did fit.
std::size_t TerrainScene::mostDrawsOfAQuad(const View& view, std::size_t resident) {
    constexpr std::size_t kListedQuadBytes = 16;
    const std::size_t room =
        std::min<std::size_t>(view.settings().quadBudget, culler().driver().maxStorageBlockBytes / kListedQuadBytes);
    return room > 0 && room < resident ? 3 : 1;
}

void TerrainScene::useProgram(const View&, const Shot&, bool) {
    glUseProgram(program_);
}

void TerrainScene::draw(const View& view, Pass pass, Phase phase) {
    call([&] { terrain_.draw(view, pass, phase); }, true);
}

void TerrainScene::drawUnculled(const View& view, Pass pass) {
    call([&] { terrain_.drawUnculled(view, pass); }, true);
}

}  // namespace terracull::test
