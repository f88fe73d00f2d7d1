#include "mesh/support.hpp"

#include <gtest/gtest.h>
#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <tuple>

namespace terracull::test {
namespace {

using Bytes = std::array<std::uint8_t, 8>;

Bytes bytesOf(const QuadDesc& desc) {
    return std::bit_cast<Bytes>(packQuad(desc));
}

QuadDesc randomQuad(Random& random) {
    const int facing = random.below(7);
    QuadDesc desc{.cell = {random.below(16), random.below(16), random.below(16)},
                  .facing = Facing(facing),
                  .doubleSided = random.below(5) == 0,
                  .data = std::uint32_t(random.below(3))};
    if (desc.facing == Facing::Unassigned) {
        desc.shape = random.below(65536);
        return desc;
    }
    desc.width = 1 + random.below(16 - desc.cell[(facing + 1) % 3]);
    desc.height = 1 + random.below(16 - desc.cell[(facing + 2) % 3]);
    for (std::uint8_t& corner : desc.ambientOcclusion) corner = random.below(4);
    return desc;
}

std::vector<Quad> randomQuads(Random& random, int count) {
    std::vector<Quad> quads(count);
    for (Quad& quad : quads) quad = packQuad(randomQuad(random));
    return quads;
}

SectionMesh meshOf(Layer layer, std::vector<Quad> quads) {
    std::array<std::vector<Quad>, kLayerCount> layers;
    layers[int(layer)] = std::move(quads);
    return SectionMesh(std::move(layers));
}

glm::ivec3 highestCell(const QuadDesc& quad) {
    glm::ivec3 cell = quad.cell;
    cell[(int(quad.facing) + 1) % 3] += quad.width - 1;
    cell[(int(quad.facing) + 2) % 3] += quad.height - 1;
    return cell;
}

void expectClustersFit(const SectionMesh::LayerMesh& mesh) {
    std::vector<std::uint32_t> expected;
    for (std::size_t first = 0; first < mesh.quads.size(); first += 16) {
        glm::ivec3 low(15);
        glm::ivec3 high(0);
        int shapes = 0;
        for (std::size_t i = first; i < std::min(first + 16, mesh.quads.size()); ++i) {
            const QuadDesc quad = unpackQuad(mesh.quads[i]);
            low = glm::min(low, quad.cell);
            high = glm::max(high, highestCell(quad));
            shapes |= int(quad.facing == Facing::Unassigned);
        }
        expected.push_back(low.x | low.y << 4 | low.z << 8 | high.x << 12 | high.y << 16 | high.z << 20 | shapes << 24);
    }
    EXPECT_EQ(mesh.clusters, expected);
}

void expectBoundsFit(const SectionMesh::LayerMesh& mesh) {
    glm::ivec3 min(16);
    glm::ivec3 max(0);
    for (const Quad packed : mesh.quads) {
        const QuadDesc quad = unpackQuad(packed);
        glm::ivec3 low = quad.cell;
        glm::ivec3 high = highestCell(quad) + 1;
        const int facing = int(quad.facing);
        if (facing < 6) low[facing % 3] = high[facing % 3] = quad.cell[facing % 3] + int(facing < 3);
        min = glm::min(min, low);
        max = glm::max(max, high);
    }
    EXPECT_TRUE(mesh.bounds.min == glm::vec3(min) && mesh.bounds.max == glm::vec3(max));
}

TEST(Quad, PacksToKnownBytes) {
    EXPECT_EQ(bytesOf({.facing = Facing::PosX}), Bytes{});
    // Nibbles from the lowest: x, y, z, width - 1, height - 1, corners 0 and 1, corners 2 and 3, facing and sidedness.
    EXPECT_EQ(bytesOf({.cell = {1, 2, 3},
                       .facing = Facing::NegY,
                       .width = 6,
                       .height = 8,
                       .ambientOcclusion = {1, 2, 3, 0},
                       .data = 0xA1B2C3D4}),
              (Bytes{0x21, 0x53, 0x97, 0x43, 0xD4, 0xC3, 0xB2, 0xA1}));
    EXPECT_EQ(bytesOf({.cell = {0, 0, 15},
                       .facing = Facing::NegZ,
                       .width = 16,
                       .height = 16,
                       .ambientOcclusion = {3, 3, 3, 3},
                       .doubleSided = true}),
              (Bytes{0x00, 0xFF, 0xFF, 0xDF}));
    EXPECT_EQ(bytesOf({.cell = {15, 14, 13}, .facing = Facing::Unassigned, .shape = 0xABC1}),
              (Bytes{0xEF, 0x1D, 0xBC, 0x6A}));
}

TEST(Quad, UnpacksWhatWasPacked) {
    Random random(1);
    const auto fields = [](const QuadDesc& q) {
        return std::tie(q.cell, q.facing, q.width, q.height, q.ambientOcclusion, q.shape, q.doubleSided, q.data);
    };
    for (int i = 0; i < 2000; ++i) {
        const QuadDesc desc = randomQuad(random);
        ASSERT_TRUE(fields(unpackQuad(packQuad(desc))) == fields(desc)) << "quad " << i;
    }
}

TEST(Quad, RefusesFieldsThatDoNotFit) {
    const std::vector<QuadDesc> bad{{.cell = {-1, 0, 0}},
                                    {.cell = {0, 16, 0}},
                                    {.cell = {0, 0, 16}},
                                    {.facing = Facing{7}},
                                    {.width = 0},
                                    {.height = 17},
                                    {.cell = {0, 0, 9}, .width = 8},
                                    {.cell = {9, 0, 0}, .height = 8},
                                    {.ambientOcclusion = {0, 0, 0, 4}}};
    for (const QuadDesc& desc : bad) EXPECT_EQ(errorOf([&] { packQuad(desc); }), "FieldOverflow");
}

TEST(SectionMesh, GroupsBoundsAndClustersAnyQuads) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        const std::vector<Quad> quads = randomQuads(random, 1 + random.below(seed % 3 == 0 ? 200 : 3));
        const Layer layer = seed % 2 == 0 ? Layer::Solid : Layer::Cutout;
        const SectionMesh section = meshOf(layer, quads);
        const SectionMesh::LayerMesh& mesh = section.layer(layer);
        ASSERT_TRUE(std::is_permutation(quads.begin(), quads.end(), mesh.quads.begin(), mesh.quads.end()));
        EXPECT_EQ(section.quadCount(), quads.size());

        std::uint32_t shapesNeeded = 0;
        for (std::uint32_t i = 0; i < quads.size(); ++i) {
            const QuadDesc quad = unpackQuad(mesh.quads[i]);
            const int group = quad.doubleSided ? 6 : int(quad.facing);
            EXPECT_TRUE(mesh.posts[group] <= i && i < mesh.posts[group + 1]);
            if (quad.facing == Facing::Unassigned) shapesNeeded = std::max(shapesNeeded, quad.shape + 1U);
        }
        EXPECT_TRUE(std::is_sorted(mesh.posts.begin(), mesh.posts.end()));
        EXPECT_EQ(mesh.posts.back(), quads.size());
        EXPECT_EQ(section.shapesNeeded(), shapesNeeded);
        expectClustersFit(mesh);
        expectBoundsFit(mesh);
    }
}

TEST(SectionMesh, KeepsClustersCompact) {
    // Twelve faces in every cube of four cells, so that a cluster spans two such cubes. They must be neighbours.
    std::vector<Quad> quads;
    for (int i = 0; i < 4096; ++i) {
        const glm::ivec3 cell(i % 16, i / 16 % 16, i / 256);
        if (cell.y % 4 == 0 && cell.x % 4 != 1) quads.push_back(packQuad({.cell = cell}));
    }
    const SectionMesh mesh = meshOf(Layer::Solid, quads);
    ASSERT_EQ(mesh.layer(Layer::Solid).clusters.size(), 48U);
    for (const std::uint32_t cluster : mesh.layer(Layer::Solid).clusters) {
        std::uint32_t cubes = 1;
        for (const int shift : {0, 4, 8}) cubes *= (cluster >> (12 + shift) & 15) / 4 - (cluster >> shift & 15) / 4 + 1;
        EXPECT_LE(cubes, 2U);
    }
}

std::array<std::int64_t, 5> translucentKey(Quad packed) {
    const QuadDesc quad = unpackQuad(packed);
    glm::ivec3 quarter = quad.cell * 4 + 2;
    const int facing = int(quad.facing);
    if (facing < 6) quarter[facing % 3] += facing < 3 ? 1 : -1;
    return {quarter.y, quarter.x, quarter.z, packed.geometry, packed.data};
}

/// Every unit face, without its occlusion.
std::vector<std::uint64_t> coverage(const std::vector<Quad>& quads) {
    std::vector<std::uint64_t> faces;
    for (const Quad packed : quads) {
        const QuadDesc quad = unpackQuad(packed);
        for (int i = 0; i < quad.width * quad.height; ++i) {
            QuadDesc face = quad;
            face.cell[(int(quad.facing) + 1) % 3] += i % quad.width;
            face.cell[(int(quad.facing) + 2) % 3] += i / quad.width;
            face.width = face.height = 1;
            face.ambientOcclusion = {};
            faces.push_back(std::bit_cast<std::uint64_t>(packQuad(face)));
        }
    }
    std::sort(faces.begin(), faces.end());
    return faces;
}

TEST(SectionMesh, SplitsAndSortsTranslucentQuads) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        const std::vector<Quad> quads = randomQuads(random, 150);
        const SectionMesh section = meshOf(Layer::Translucent, quads);
        const SectionMesh::LayerMesh& mesh = section.layer(Layer::Translucent);
        EXPECT_TRUE(coverage(mesh.quads) == coverage(quads));
        EXPECT_TRUE(std::is_sorted(mesh.quads.begin(), mesh.quads.end(),
                                   [](Quad a, Quad b) { return translucentKey(a) < translucentKey(b); }));
        std::uint32_t fewest = 0;
        for (const Quad packed : quads) {
            const QuadDesc quad = unpackQuad(packed);
            fewest += std::array{quad.width, 1, quad.width * quad.height}[int(quad.facing) % 3];
        }
        EXPECT_EQ(mesh.posts, ungroupedPosts(0, fewest));
        for (const Quad packed : mesh.quads) {
            const QuadDesc quad = unpackQuad(packed);
            const int axis = int(quad.facing) % 3;
            ASSERT_TRUE(axis == 1 || (quad.width == 1 && (axis == 0 || quad.height == 1)));
        }
        expectClustersFit(mesh);
        expectBoundsFit(mesh);
    }
}

TEST(SectionMesh, SharesOcclusionOutAmongThePiecesOfASplitQuad) {
    const SectionMesh mesh =
        meshOf(Layer::Translucent, {packQuad({.facing = Facing::PosZ, .width = 3, .ambientOcclusion = {0, 3, 3, 0}})});
    ASSERT_EQ(mesh.quadCount(), 3U);
    EXPECT_EQ(unpackQuad(mesh.layer(Layer::Translucent).quads[1]).ambientOcclusion,
              (std::array<std::uint8_t, 4>{1, 2, 2, 1}));
}

TEST(SectionMesh, RefusesMalformedQuads) {
    for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
        EXPECT_EQ(errorOf([&] { meshOf(layer, {{0x70000000, 0}}); }), "FieldOverflow");
        for (std::uint32_t i = 0; i < 6 * 3 * 2; ++i) {
            // Two cells wide or high, from the last cell of one axis.
            const std::uint32_t facing = i % 6;
            const std::uint32_t axis = i / 6 % 3;
            const std::uint32_t side = i / 18;
            const Quad quad{15U << 4 * axis | 1U << (12 + 4 * side) | facing << 28, 0};
            EXPECT_EQ(errorOf([&] { meshOf(layer, {quad}); }),
                      (facing + 1 + side) % 3 == axis ? "FieldOverflow" : "no error");
        }
    }
}

TEST(SectionMesh, RefusesTooManyQuads) {
    EXPECT_EQ(meshOf(Layer::Solid, std::vector<Quad>(kMaxLayerQuads)).quadCount(), kMaxLayerQuads);
    EXPECT_EQ(errorOf([] { meshOf(Layer::Solid, std::vector<Quad>(kMaxLayerQuads + 1)); }), "LimitExceeded");
    const Quad wall = packQuad({.facing = Facing::PosZ, .width = 16, .height = 16});
    EXPECT_EQ(errorOf([&] { meshOf(Layer::Translucent, std::vector<Quad>(257, wall)); }), "LimitExceeded");
}

}  // namespace
}  // namespace terracull::test
