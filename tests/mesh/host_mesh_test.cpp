// The helpers for hosts that keep their own meshes: the range allocator and splitMesh().
#include <terracull/range_allocator.hpp>
#include <terracull/split_mesh.hpp>

#include "mesh/support.hpp"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <map>

namespace terracull::test {
namespace {

using Range = RangeAllocator::Range;

Range take(RangeAllocator& allocator, std::uint32_t size) {
    const std::optional<Range> range = allocator.allocate(size);
    if (!range) throw std::runtime_error("no room for " + std::to_string(size));
    return *range;
}

/// Live ranges by offset, and what follows from them.
struct Model {
    std::map<std::uint32_t, Range> live;
    std::uint32_t used = 0;
    std::uint32_t end = 0;
    std::uint32_t largestHole = 0;

    /// False if two ranges overlap.
    bool measure() {
        used = end = largestHole = 0;
        for (const auto& [offset, range] : live) {
            if (offset < end) return false;
            largestHole = std::max(largestHole, offset - end);
            used += range.size;
            end = offset + range.size;
        }
        return true;
    }
};

TEST(RangeAllocator, AgreesWithASimpleModel) {
    for (std::uint32_t seed = 0; seed < 9; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        const int largest = std::array{40, 5000, 200'000'000}[seed % 3];
        RangeAllocator allocator(std::uint32_t(largest) * 20);
        Model model;
        for (int step = 0; step < 3000; ++step) {
            if (model.live.empty() || random.below(100) < 55) {
                const std::uint32_t size = 1 + random.below(largest);
                const std::optional<Range> range = allocator.allocate(size);
                // A hole within one bin, 1/32, of the size may be passed over.
                const bool holeFits = model.largestHole >= size + size / 32;
                ASSERT_TRUE(range || (!holeFits && size > allocator.capacity() - model.end));
                if (!range) continue;
                ASSERT_EQ(range->size, size);
                ASSERT_TRUE(!holeFits || range->offset < model.end);
                ASSERT_TRUE(model.live.emplace(range->offset, *range).second);
            } else {
                const auto victim = std::next(model.live.begin(), random.below(int(model.live.size())));
                const Range range = victim->second;
                const Range below = victim == model.live.begin() ? Range{} : std::prev(victim)->second;
                model.live.erase(victim);
                if (step % 5 == 0) {
                    const Range slid = allocator.slideDown(range);
                    ASSERT_EQ(slid.offset, below.offset + below.size);
                    ASSERT_EQ(slid.size, range.size);
                    model.live.emplace(slid.offset, slid);
                } else {
                    allocator.free(range);
                }
            }
            ASSERT_TRUE(model.measure());
            ASSERT_EQ(allocator.used(), model.used);
            ASSERT_EQ(allocator.end(), model.end);
            ASSERT_LE(model.end, allocator.capacity());
        }
        for (const auto& [offset, range] : model.live) allocator.free(range);
        EXPECT_EQ(take(allocator, allocator.capacity()).offset, 0U);
    }
}

TEST(RangeAllocator, LevelsOffUnderEndlessReplacement) {
    Random random(7);
    RangeAllocator allocator(1U << 30);
    std::vector<Range> live(2000);
    for (Range& range : live) range = take(allocator, 1 + random.below(4000));
    const std::uint32_t liveSize = allocator.used();
    std::array<std::uint32_t, 2> peakByHalf{};
    for (int step = 0; step < 100'000; ++step) {
        // Two ranges make way for two of the same sum, so the live size never changes.
        const int first = random.below(2000);
        const int second = (first + 1 + random.below(1999)) % 2000;
        const int sum = int(live[first].size + live[second].size);
        allocator.free(live[first]);
        allocator.free(live[second]);
        live[first] = take(allocator, 1 + random.below(sum - 1));
        live[second] = take(allocator, sum - live[first].size);
        peakByHalf[step / 50'000] = std::max(peakByHalf[step / 50'000], allocator.end());
    }
    EXPECT_EQ(allocator.used(), liveSize);
    EXPECT_LE(peakByHalf[1], peakByHalf[0] * 1.02);
    EXPECT_LE(peakByHalf[1], liveSize * 1.2);
}

TEST(RangeAllocator, ResizesDownToItsEnd) {
    RangeAllocator allocator;
    EXPECT_FALSE(allocator.allocate(1));
    allocator.resize(0xFFFFFFFF);
    allocator.free(take(allocator, 0xFFFFFFFF));
    take(allocator, 1001);
    EXPECT_FALSE(allocator.allocate(0xFFFFFFFF));
    EXPECT_EQ(errorOf([&] { allocator.resize(1000); }), "InvalidArgument");
    EXPECT_EQ(allocator.capacity(), 0xFFFFFFFFU);
    allocator.resize(1001);
    EXPECT_FALSE(allocator.allocate(1));
    EXPECT_EQ(errorOf([&] { take(allocator, 0); }), "InvalidArgument");
}

TEST(RangeAllocator, RefusesRangesThatAreNotLive) {
    RangeAllocator allocator(100);
    RangeAllocator other(100);
    const Range first = take(allocator, 10);
    const auto free = [&](const Range& range) { return errorOf([&] { allocator.free(range); }); };
    EXPECT_EQ(free(take(other, 10)), "StaleHandle");
    EXPECT_EQ(free({}), "StaleHandle");
    EXPECT_EQ(free({first.offset, 9, first.node, first.generation}), "StaleHandle");
    EXPECT_EQ(free({first.offset, 10, 99, first.generation}), "StaleHandle");
    allocator.free(first);
    EXPECT_EQ(free(first), "StaleHandle");
    const Range again = take(allocator, 10);
    EXPECT_EQ(free(first), "StaleHandle");
    EXPECT_EQ(allocator.used(), 10U);

    other = std::move(allocator);
    other.free(again);
    EXPECT_EQ(other.used(), 0U);
}

using Positions = std::vector<glm::vec3>;

SplitMeshDesc describe(const Positions& positions, int elementsPerPrimitive) {
    return {.readPosition = [positions](std::uint32_t vertex) { return positions.at(vertex); },
            .vertexCount = std::uint32_t(positions.size()),
            .elementsPerPrimitive = elementsPerPrimitive};
}

/// Counter-clockwise, seen from outside the block.
Positions blockFace(glm::ivec3 block, int facing) {
    glm::vec3 corner(block);
    glm::vec3 u(0.0F);
    glm::vec3 v(0.0F);
    corner[facing % 3] += facing < 3 ? 1.0F : 0.0F;
    u[(facing + (facing < 3 ? 1 : 2)) % 3] = 1.0F;
    v[(facing + (facing < 3 ? 2 : 1)) % 3] = 1.0F;
    return {corner, corner + u, corner + u + v, corner + v};
}

Facing facingOfOnly(const Positions& primitive, bool clockwise = false) {
    SplitMeshDesc desc = describe(primitive, int(primitive.size()));
    desc.clockwise = clockwise;
    const Posts posts = splitMesh(desc).sections.at(0).posts;
    return Facing(std::count(posts.begin(), posts.end(), 0U) - 1);
}

TEST(SplitMesh, PutsEachFaceInItsBlocksCellUnderItsFacing) {
    constexpr glm::ivec3 kCell(4, 32, 3);
    Random random(3);
    Positions positions;
    std::vector<std::pair<glm::ivec3, int>> faces;
    for (int i = 0; i < 1500; ++i) {
        faces.emplace_back(glm::ivec3{random.below(16) - 8, random.below(64) - 32, random.below(12) - 6}, i % 6);
        for (const glm::vec3 corner : blockFace(faces.back().first, i % 6)) positions.push_back(corner);
    }
    SplitMeshDesc desc = describe(positions, 4);
    desc.sectionSize = kCell;
    const SplitMesh split = splitMesh(desc);
    EXPECT_EQ(split.sections.size(), 4U * 2 * 4);

    std::uint32_t next = 0;
    for (const SplitMesh::Section& section : split.sections) {
        ASSERT_TRUE(section.origin % kCell == glm::ivec3(0));
        ASSERT_EQ(section.posts[0], next);
        Bounds bounds{glm::vec3(99.0F), glm::vec3(-99.0F)};
        for (; next < section.posts[7]; ++next) {
            const std::uint32_t vertex = split.indices.at(next);
            const auto [block, facing] = faces.at(vertex / 4);
            ASSERT_TRUE(glm::clamp(block, section.origin, section.origin + kCell - 1) == block);
            ASSERT_TRUE(section.posts[facing] <= next && next < section.posts[facing + 1]);
            ASSERT_EQ(vertex % 4, next % 4);
            ASSERT_TRUE(next == section.posts[facing] || vertex > split.indices[next - 1]);
            bounds.min = glm::min(bounds.min, positions[vertex] - glm::vec3(section.origin));
            bounds.max = glm::max(bounds.max, positions[vertex] - glm::vec3(section.origin));
        }
        EXPECT_TRUE(section.bounds.min == bounds.min && section.bounds.max == bounds.max);
    }
    EXPECT_EQ(next, positions.size());
}

TEST(SplitMesh, ReordersIndicesOfEitherWidth) {
    Positions positions = blockFace({20, 0, 0}, 1);
    for (const glm::vec3 corner : blockFace({0, 0, 0}, 5)) positions.push_back(corner);
    const std::vector<std::uint16_t> narrow{0, 1, 2, 2, 3, 0, 4, 5, 6, 6, 7, 4};
    const std::vector<std::uint32_t> wide(narrow.begin(), narrow.end());
    for (const int elementsPerPrimitive : {3, 6}) {
        SplitMeshDesc desc = describe(positions, elementsPerPrimitive);
        desc.indices = narrow;
        const SplitMesh split = splitMesh(desc);
        EXPECT_EQ(split.indices, (std::vector<std::uint32_t>{4, 5, 6, 6, 7, 4, 0, 1, 2, 2, 3, 0}));
        ASSERT_EQ(split.sections.size(), 2U);
        EXPECT_EQ(split.sections[0].posts, (Posts{0, 0, 0, 0, 0, 0, 6, 6}));
        EXPECT_EQ(split.sections[1].posts, (Posts{6, 6, 12, 12, 12, 12, 12, 12}));
        desc.indices = wide;
        EXPECT_EQ(splitMesh(desc).indices, split.indices);
        desc.indices = std::span<const std::uint32_t>();
        EXPECT_TRUE(splitMesh(desc).sections.empty());
    }
}

TEST(SplitMesh, GivesAFacingOnlyWhenEveryTriangleHasIt) {
    const Positions top = blockFace({0, 0, 0}, 1);
    ASSERT_TRUE(glm::cross(top[1] - top[0], top[2] - top[0]) == glm::vec3(0, 1, 0));
    EXPECT_EQ(facingOfOnly(top), Facing::PosY);
    EXPECT_EQ(facingOfOnly(top, true), Facing::NegY);
    EXPECT_EQ(facingOfOnly({top[0], top[1], top[2], top[2]}), Facing::PosY);
    EXPECT_EQ(facingOfOnly({top[0], top[0], top[0]}), Facing::Unassigned);
    EXPECT_EQ(facingOfOnly({top[0], top[1], top[2], top[2], top[1], top[0]}), Facing::Unassigned);
    for (int corner = 0; corner < 4; ++corner) {
        Positions bent = top;
        bent[corner].y = std::nextafter(1.0F, 2.0F);
        EXPECT_EQ(facingOfOnly(bent), Facing::Unassigned);
    }
}

TEST(SplitMesh, RoundsBoundsOutward) {
    const SplitMesh split = splitMesh(describe({{-1e-9F, -7e-7F, 0}, {-1e-9F, -1, 0}, {-1e-9F, -1, 1}}, 3));
    const SplitMesh::Section& section = split.sections.at(0);
    EXPECT_TRUE(section.origin == glm::ivec3(-16, -16, 0));
    EXPECT_LE(double{section.bounds.min.x} - 16, -1e-9F);
    EXPECT_GE(double{section.bounds.max.y} - 16, -7e-7F);
}

TEST(SplitMesh, NamesBadInput) {
    const auto errorWith = [](const SplitMeshDesc& desc) { return errorOf([&] { splitMesh(desc); }); };
    const Positions quad = blockFace({0, 0, 0}, 0);
    EXPECT_EQ(errorWith({}), "InvalidArgument");
    EXPECT_EQ(errorWith(describe(quad, 2)), "InvalidArgument");
    EXPECT_EQ(errorWith(describe(quad, 3)), "InvalidArgument");

    SplitMeshDesc desc = describe(quad, 4);
    desc.sectionSize.y = 0;
    EXPECT_EQ(errorWith(desc), "InvalidArgument");
    const std::vector<std::uint16_t> indices{0, 1, 4};
    desc = describe(quad, 3);
    desc.indices = indices;
    EXPECT_EQ(errorWith(desc), "RangePastBuffer");

    using Limits = std::numeric_limits<float>;
    EXPECT_EQ(errorWith(describe({quad[0], quad[1], {0, Limits::quiet_NaN(), 0}}, 3)), "InvalidBounds");
    EXPECT_EQ(errorWith(describe({quad[0], quad[1], {0, 0, Limits::infinity()}}, 3)), "InvalidBounds");
    EXPECT_EQ(errorWith(describe({quad[0], quad[1], {-1e10F, 0, 0}}, 3)), "CoordinateOutOfRange");
}

}  // namespace
}  // namespace terracull::test
