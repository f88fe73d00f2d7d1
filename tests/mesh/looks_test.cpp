#include "mesh/looks_oracle.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <set>

namespace terracull::test {
namespace {

/// All that a quad has but its place, size and shades.
using LookKey = std::array<std::int64_t, 7>;

LookKey lookKey(Layer layer, const QuadDesc& q) {
    return {int(layer),
            int(q.facing),
            q.shape,
            q.doubleSided,
            q.data,
            std::bit_cast<std::uint32_t>(q.ambientOcclusion),
            std::bit_cast<std::uint32_t>(q.lowering)};
}

using PlacedKey = std::pair<std::array<int, 3>, LookKey>;

PlacedKey placedKey(Layer layer, const QuadDesc& q) {
    return {{q.cell.x, q.cell.y, q.cell.z}, lookKey(layer, q)};
}

ExactShade interpolated(const LookedUp& whole, int u, int v) {
    const std::array corners{exact(whole.shades[0]), exact(whole.shades[1]), exact(whole.shades[2]),
                             exact(whole.shades[3])};
    const double alongU = double(u) / whole.quad.width;
    const double alongV = double(v) / whole.quad.height;
    ExactShade shade{};
    for (int i = 0; i < 8; ++i) {
        shade[i] = std::lerp(std::lerp(corners[0][i], corners[1][i], alongU),
                             std::lerp(corners[3][i], corners[2][i], alongU), alongV);
    }
    return shade;
}

void expectSameFaces(const std::vector<LookedUp>& quads, const std::vector<CellFace>& faces) {
    std::map<PlacedKey, const CellFace*> expected;
    for (const CellFace& face : faces) ASSERT_TRUE(expected.emplace(placedKey(face.layer, face.quad), &face).second);
    for (const LookedUp& whole : quads) {
        const int facing = int(whole.quad.facing);
        // Off the grid, each of three interpolations rounds.
        const double tolerance = facing == 6 || whole.quad.lowering != QuadDesc{}.lowering ? 1.5 : 0.0;
        for (int i = 0; i < whole.quad.width * whole.quad.height; ++i) {
            const int u = i % whole.quad.width;
            const int v = i / whole.quad.width;
            QuadDesc piece = whole.quad;
            piece.cell += unit(facing + 1) * u + unit(facing + 2) * v;
            const PlacedKey key = placedKey(whole.layer, piece);
            const auto found = expected.find(key);
            ASSERT_TRUE(found != expected.end()) << "an extra face " << testing::PrintToString(key);
            for (int corner = 0; corner < 4; ++corner) {
                const ExactShade got = interpolated(whole, u + kCornerEnds[corner][0], v + kCornerEnds[corner][1]);
                const ExactShade& wanted = found->second->shades[corner];
                for (int channel = found->second->buried ? 4 : 0; channel < 8; ++channel) {
                    if (std::abs(got[channel] - wanted[channel]) <= tolerance) continue;
                    FAIL() << testing::PrintToString(key) << " has " << got[channel] << " for " << wanted[channel]
                           << " in channel " << channel << " of corner " << corner;
                }
            }
            expected.erase(found);
        }
    }
    EXPECT_TRUE(expected.empty()) << "a missing face " << testing::PrintToString(expected.begin()->first);
}

/// Whether a face shows the same all along its width (`side` 0) or its height (1), and may be merged that way.
bool mayMergeAlong(const LookedUp& face, int side) {
    const int facing = int(face.quad.facing);
    const auto even = [side](const auto& corners) {
        return corners[0] == corners[side == 0 ? 1 : 3] && corners[2] == corners[side == 0 ? 3 : 1];
    };
    const int axis = (facing + 1 + side) % 3;
    const bool ordered = face.layer != Layer::Translucent || facing % 3 == 1 || (facing % 3 == 0 && axis == 2);
    return facing < 6 && ordered && (face.quad.data & 0xFFFF) < LooksPalette::kBending && even(face.shades) &&
           even(face.quad.ambientOcclusion) && std::ranges::count(face.quad.lowering, face.quad.lowering[0]) == 4;
}

void expectMergedAsFarAsMayBe(const std::vector<LookedUp>& quads) {
    std::map<PlacedKey, const LookedUp*> byPlace;
    for (const LookedUp& face : quads) byPlace[placedKey(face.layer, face.quad)] = &face;
    for (const LookedUp& face : quads) {
        const std::array size{face.quad.width, face.quad.height};
        for (int side = 0; side < 2; ++side) {
            if (!mayMergeAlong(face, side)) {
                ASSERT_EQ(size[side], 1) << testing::PrintToString(placedKey(face.layer, face.quad));
                continue;
            }
            QuadDesc beyond = face.quad;
            beyond.cell += unit(int(beyond.facing) + 1 + side) * size[side];
            const auto next = byPlace.find(placedKey(face.layer, beyond));
            if (next == byPlace.end() || next->second->shades != face.shades) continue;
            const std::array nextSize{next->second->quad.width, next->second->quad.height};
            ASSERT_NE(nextSize[1 - side], size[1 - side]) << "unmerged: " << testing::PrintToString(next->first);
        }
    }
}

void expectTightTables(const SectionMesh& mesh, bool shaded) {
    for (const Layer layer : kAllLayers) {
        const SectionMesh::LayerMesh& part = mesh.layer(layer);
        std::set<std::array<std::uint16_t, 4>> sets;
        std::set<std::pair<std::uint32_t, std::uint32_t>> shades;
        for (const Quad quad : shaded ? part.quads : std::vector<Quad>{}) {
            sets.insert(part.cornerShades.at(quad.data >> 16));
        }
        for (const auto& corners : sets) {
            for (const std::uint16_t i : corners) shades.emplace(part.shades.at(i).light, part.shades.at(i).tint);
        }
        EXPECT_EQ(part.cornerShades.size(), sets.size());
        EXPECT_EQ(part.shades.size(), shades.size());
    }
}

TEST(Looks, MatchTheRulesFaceByFace) {
    const LooksPalette palette;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        SectionCells blocks = randomCells(random, seed % 2 == 0 ? kPlacedLooks : kFullLava + 1, 0);
        for (int i = 0; i < 20 + int(seed % 3) * 150; ++i) {
            blocks.values[random.below(18 * 18 * 18)] = i % 3 == 0 ? int{kRock} : random.below(kPlacedLooks);
        }
        const SectionCells flatLight = randomCells(random, 3, 20);
        const SectionChannels light = randomChannels(random, seed % 4 == 0 ? 5000 : 30);
        const SectionChannels patchy = randomChannels(random, 10);
        const SectionChannels other = randomChannels(random, 10);
        const SectionChannels even = channelsFrom([](glm::ivec3) { return 0x11223344U; });
        const std::array tints{seed % 4 == 1 ? &even : &patchy, seed % 4 < 2 ? &even : &other,
                               seed % 4 == 3 ? &patchy : nullptr};
        MeshOptions options{.ambientOcclusion = seed % 7 != 0, .closed = seed % 7 == 1};
        const std::uint32_t mode = seed % 5;
        if (mode < 3) options.smoothLight = &light;
        if (mode > 0 && mode < 4) options.tints = tints;
        if (mode == 4 && seed % 4 < 2) options.light = &flatLight;

        const SectionMesh mesh = meshSection(blocks, palette, options);
        const std::vector<LookedUp> quads = lookUp(mesh);
        ASSERT_GT(quads.size(), 20U);
        expectSameFaces(quads, LooksOracle(blocks, palette, options).faces());
        // Buried faces never merge with the others.
        if (!options.closed) expectMergedAsFarAsMayBe(quads);
        expectTightTables(mesh, mode < 4);
        if (HasFailure()) return;
    }
}

SectionCells groundUpTo(int y) {
    SectionCells blocks;
    fillBox(blocks, {-1, -1, -1}, {16, y, 16}, kRock);
    return blocks;
}

TEST(SmoothLight, MergesAlongAFadeButNotAcrossIt) {
    const SectionChannels light = channelsFrom([](glm::ivec3 p) { return std::uint32_t(10 * (p.x + 1)); });
    const std::vector<LookedUp> quads = lookUp(meshSection(groundUpTo(3), LooksPalette(), {.smoothLight = &light}));
    ASSERT_EQ(quads.size(), 16U);
    for (const LookedUp& strip : quads) {
        const auto low = std::uint32_t(10 * strip.quad.cell.x + 5);
        EXPECT_EQ(strip.quad.width, 16);
        EXPECT_TRUE(strip.shades == (QuadShades{{{low}, {low}, {low + 10}, {low + 10}}}));
    }
}

TEST(SmoothLight, StaysOutOfARoomWhoseWallsMeetOnlyAtTheirEdges) {
    const glm::ivec3 room(5, 5, 5);
    const SectionChannels light = channelsFrom([&](glm::ivec3 p) { return p == room ? 0 : UINT32_MAX; });
    for (const BlockId inside : {kVoid, kFern, kStep, kSea}) {
        SectionCells blocks;
        blocks.at(5, 5, 5) = inside;
        for (int facing = 0; facing < 6; ++facing) {
            fillBox(blocks, room + normalOf(facing), room + normalOf(facing), kRock);
        }
        int seen = 0;
        for (const LookedUp& found : lookUp(meshSection(blocks, LooksPalette(), {.smoothLight = &light}))) {
            const QuadDesc& quad = found.quad;
            const bool within = quad.cell == room || quad.cell + normalOf(int(quad.facing)) == room;
            seen += within;
            for (const Shade shade : found.shades) EXPECT_EQ(shade.light, within ? 0 : UINT32_MAX);
        }
        EXPECT_GE(seen, inside == kVoid ? 6 : 7);
    }
}

TEST(SmoothLight, GivesAShapeOnTheGridTheShadesOfTheFaceThere) {
    LooksPalette palette;
    palette.materials[kStep] = {.form = Material::Form::Shapes, .shapeCount = 1, .tint = 0};
    Random random(1);
    const SectionChannels light = randomChannels(random, 20000);
    const SectionChannels tint = randomChannels(random, 20000);
    const std::array tints{&tint};
    for (int trial = 0; trial < 36; ++trial) {
        // It lies on the face of a cube: in that cube's place, or in the cell in front.
        const QuadDesc face{.cell = {5, 5, 5}, .facing = Facing(trial % 6)};
        const glm::ivec3 front = face.cell + normalOf(trial % 6);
        const glm::ivec3 holder = trial / 6 % 2 == 0 ? front : face.cell;
        const std::array order = trial % 6 < 3 ? std::array{0, 1, 2, 3} : std::array{0, 3, 2, 1};
        std::array<glm::vec3, 4> corners{};
        for (int i = 0; i < 4; ++i) corners[i] = cornerOf(face, order[i]) - glm::dvec3(holder);
        palette.shapes[0] = shapeThrough(corners);

        SectionCells blocks;
        for (int i = 0; i < 20; ++i) blocks.at(4 + random.below(3), 4 + random.below(3), 4 + random.below(3)) = kRock;
        blocks.at(5, 5, 5) = kMoss;
        fillBox(blocks, front, front, kVoid);
        const auto shadesAt = [&](glm::ivec3 cell, Facing facing) {
            for (const LookedUp& found :
                 lookUp(meshSection(blocks, palette, {.smoothLight = &light, .tints = tints}))) {
                if (found.quad.cell == cell && found.quad.facing == facing) return found.shades;
            }
            throw std::logic_error("no such quad");
        };
        const QuadShades ofFace = shadesAt(face.cell, face.facing);
        fillBox(blocks, holder, holder, kStep);
        const QuadShades ofShape = shadesAt(holder, Facing::Unassigned);
        for (int i = 0; i < 4; ++i) EXPECT_TRUE(ofShape[i] == ofFace[order[i]]) << "trial " << trial;
    }
}

TEST(SmoothLight, LightsBuriedFacesAsTheGroundAboveThem) {
    const LooksPalette palette;
    for (const int top : {0, 7, 15}) {
        const SectionChannels light = channelsFrom([&](glm::ivec3 p) { return p.y > top ? 0xF0U : 0U; });
        const auto quads = lookUp(meshSection(groundUpTo(top), palette, {.closed = true, .smoothLight = &light}));
        EXPECT_EQ(quads.size(), 6U);
        for (const LookedUp& face : quads) EXPECT_TRUE(face.shades == (QuadShades{{{0xF0}, {0xF0}, {0xF0}, {0xF0}}}));
    }
    const SectionChannels shadow = channelsFrom([](glm::ivec3 p) { return p.y <= 7 ? 0U : p.z < 4 ? 0x40U : 0xF0U; });
    int walls = 0;
    for (const LookedUp& face : lookUp(meshSection(groundUpTo(7), palette, {.closed = true, .smoothLight = &shadow}))) {
        if (face.quad.facing != Facing::PosX) continue;
        ++walls;
        EXPECT_EQ(face.shades[0].light, face.quad.cell.z < 4 ? 0x40U : 0xF0U);
    }
    EXPECT_EQ(walls, 2);

    for (const std::uint32_t inRock : {0U, 0x33U}) {
        const SectionChannels light = channelsFrom([&](glm::ivec3) { return inRock; });
        const auto quads = lookUp(meshSection(groundUpTo(16), palette, {.closed = true, .smoothLight = &light}));
        EXPECT_EQ(quads.size(), 6U);
        for (const LookedUp& face : quads) EXPECT_EQ(face.shades[0].light, inRock == 0 ? UINT32_MAX : inRock);
    }
}

TEST(Looks, NameBadOptionsAndOverlays) {
    const SectionCells flatLight;
    const SectionChannels channels;
    const std::array tints{&channels};
    const auto errorWith = [](Look look, const MeshOptions& options, const auto& change) {
        LooksPalette palette;
        change(palette.materials);
        SectionCells blocks;
        blocks.at(1, 1, 1) = look;
        return errorOf([&] { meshSection(blocks, palette, options); });
    };
    const auto nothing = [](auto&) {};
    EXPECT_EQ(errorWith(kRock, {.light = &flatLight, .smoothLight = &channels}, nothing), "InvalidArgument");
    EXPECT_EQ(errorWith(kRock, {.light = &flatLight, .tints = tints}, nothing), "InvalidArgument");
    for (const auto& [placed, drawn] :
         {std::pair{kRock, kRock}, {kFern, kFern}, {kTurf, kFringe}, {kWetStep, kSeaTwin}}) {
        const auto widen = [look = drawn](auto& materials) { materials[look].data.fill(0x10000); };
        EXPECT_EQ(errorWith(placed, {}, widen), "no error");
        EXPECT_EQ(errorWith(placed, {.smoothLight = &channels}, widen), "InvalidArgument");
        EXPECT_EQ(errorWith(placed, {.tints = tints}, widen), "InvalidArgument");
    }
    for (const BlockId overlay : {kLookCount, kVoid, kFern, kSea, kTurf}) {
        EXPECT_EQ(errorWith(kTurf, {}, [=](auto& materials) { materials[kTurf].overlay = overlay; }),
                  "InvalidArgument");
    }
    EXPECT_EQ(errorWith(kFern, {}, [](auto& materials) { materials[kFern].overlay = kFringe; }), "InvalidArgument");
}

}  // namespace
}  // namespace terracull::test
