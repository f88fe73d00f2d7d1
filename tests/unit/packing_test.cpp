// What the CPU packs, against bytes worked out from docs/layouts.md.
#include "packing/records.hpp"
#include "packing/region_ranges.hpp"

#include <terracull/camera.hpp>

#include <gtest/gtest.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <bit>
#include <cmath>
#include <random>

namespace terracull::detail {
namespace {

template <typename Call>
std::optional<ErrorCode> errorOf(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

using Words = std::array<std::uint32_t, 40>;

/// Looks down -Z with a right angle both ways, from 1 to 101.
Camera squareCamera() {
    return {.origin = {-1.0, 18.0, 30000003.0},
            .clipFromOrigin = glm::frustumRH_NO(-1.0, 1.0, -1.0, 1.0, 1.0, 101.0),
            .viewport = {.width = 1921, .height = 1080}};
}

void expectPlane(const glm::vec4& plane, const glm::vec4& expected) {
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(plane[i], expected[i], 1e-5 * (1 + std::abs(expected[i]))) << "part " << i;
}

TEST(FrustumBlock, HoldsEveryFieldAndPad) {
    const FrustumBlock block = FrustumExtractor(squareCamera()).block({7, -1, 1, 0x155, 9, 4, 6});
    // The anchor is (-16, 16, 30000000), so the eye is at (15, 2, 3) from it.
    const float h = std::sqrt(0.5F);
    const std::array<glm::vec4, 6> planes{glm::vec4{h, 0, -h, -12 * h}, {-h, 0, -h, 18 * h}, {0, h, -h, h},
                                          {0, -h, -h, 5 * h},           {0, 0, -1, 2},       {0, 0, 1, 98}};
    const auto vectors = std::bit_cast<std::array<glm::vec4, 10>>(block);
    for (std::size_t i = 0; i < planes.size(); ++i) expectPlane(vectors[i], planes[i]);

    const auto words = std::bit_cast<Words>(block);
    const std::vector<std::uint32_t> rest{7,          0xFFFFFFFF, 1,          0x155,        // control
                                          0xC1800000, 0x41800000, 0x4BE4E1C0, 0,            // -16, 16, 3e7
                                          9,          0,          0,          0,            // batch
                                          0x43F08000, 0x43870000, 0x40800000, 0x40C00000};  // 481, 270, 4, 6
    EXPECT_EQ(std::vector(words.begin() + 24, words.end()), rest);
}

TEST(FrustumBlock, AbsentPlanesAcceptEverything) {
    const glm::vec4 absent(0, 0, 0, 1);
    Camera camera = squareCamera();
    camera.clip.depthClamp = true;
    EXPECT_EQ(FrustumExtractor(camera).planes()[4], absent);
    EXPECT_EQ(FrustumExtractor(camera).planes()[5], absent);

    camera.clip = {.reversed = true, .zeroToOne = true};
    camera.clipFromOrigin[2][2] = 0.0;
    camera.clipFromOrigin[3][2] = 1.0;
    expectPlane(FrustumExtractor(camera).planes()[4], {0, 0, -1, 2});
    EXPECT_EQ(FrustumExtractor(camera).planes()[5], absent);
}

TEST(FrustumBlock, PlanesAgreeWithClippingForSeededCameras) {
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const auto vector = [&](double reach) {
        return glm::dvec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    };
    int inside = 0;
    for (int i = 0; i < 300; ++i) {
        const bool parallel = i % 3 == 0;
        const glm::dvec3 bob = vector(2);
        const glm::dmat4 lens = parallel ? glm::orthoRH_NO(-30.0, 30.0, -20.0, 20.0, -10.0, 40.0)
                                         : glm::perspectiveRH_NO(between(0.5, 2.5), between(0.5, 2.0), 0.5, 40.0);
        const glm::dvec3 forward = glm::normalize(vector(1));
        const Camera camera{
            vector(3e7), lens * glm::lookAtRH(bob, bob + forward, vector(1)), {.width = 8, .height = 8}};
        const FrustumExtractor frustum(camera);
        EXPECT_LT(glm::distance(frustum.eye(), camera.origin + (parallel ? glm::dvec3(0) : bob)), 1e-6);
        EXPECT_LT(glm::distance(frustum.towardViewer(), parallel ? -forward : glm::dvec3(0)), 1e-5);
        for (int j = 0; j < 30; ++j) {
            const glm::dvec3 point = vector(30);
            const glm::dvec4 clip = camera.clipFromOrigin * glm::dvec4(point, 1);
            const glm::vec4 fromAnchor(camera.origin - glm::dvec3(frustum.anchor()) + point, 1);
            for (int plane = 0; plane < 6; ++plane) {
                const double room = clip.w + (plane % 2 == 0 ? 1 : -1) * clip[plane / 2];
                if (std::abs(room) < 1e-3) continue;
                ASSERT_EQ(glm::dot(frustum.planes()[plane], fromAnchor) > 0, room > 0) << "camera " << i;
                inside += room > 0 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(inside, 10000);
}

TEST(FrustumBlock, RefusesAMatrixAtOddsWithItsConvention) {
    Camera camera = squareCamera();
    camera.clip.reversed = true;
    EXPECT_EQ(errorOf([&] { FrustumExtractor{camera}; }), ErrorCode::InvalidCamera);
}

TEST(Record, HoldsEveryField) {
    const Record record = packRecord({.origin = {-2, 3, 30000000},
                                      .bounds = {{-0.5F, 0.0F, -32768.0F}, {16.25F, 300.0F, -1.5F}},
                                      .posts = {4, 8, 8, 20, 20, 20, 24, 40},
                                      .base = 0x12345678,
                                      .buffer = 1023});
    const std::array<std::uint32_t, 16> expected{0xFFFFFFFE, 3,          0x01C9C380, 0x03FF0065, 4,  8,
                                                 8,          20,         20,         20,         24, 40,
                                                 0x12345678, 0x0000FFFF, 0x00118000, 0xFFFF012C};
    EXPECT_EQ((std::bit_cast<std::array<std::uint32_t, 16>>(record)), expected);
    EXPECT_EQ(boundsOf(record).low, glm::ivec3(-3, 3, 30000000 - 32768));
    EXPECT_EQ(boundsOf(record).high, glm::ivec3(15, 303, 29999999));
}

TEST(Record, MostCommandsIsTheWorstOfAllMasks) {
    for (std::uint32_t present = 0; present <= kAllFacings; ++present) {
        std::uint32_t worst = 0;
        for (std::uint32_t visible = 0; visible <= kAllFacings; ++visible) {
            std::uint32_t runs = 0;
            bool inRun = false;
            for (int facing = 0; facing < kFacingCount; ++facing) {
                if ((present >> facing & 1) == 0) continue;
                const bool shown = (visible >> facing & 1) != 0;
                runs += shown && !inRun ? 1 : 0;
                inRun = shown;
            }
            worst = std::max(worst, runs);
        }
        EXPECT_EQ(mostCommands({.info = present}), worst) << present;
    }
}

TEST(Entry, IsTheSlotThenTheOutputBaseAboveTheMask) {
    EXPECT_EQ(std::bit_cast<std::uint64_t>(packEntry(0x00ABCDEF, 0x123456, 0x55)), 0x12345655'00ABCDEFU);
    EXPECT_EQ(std::bit_cast<std::uint64_t>(packEntry(0, 0xFFFFFF, 0x7F)), 0xFFFFFF7F'00000000U);
    EXPECT_EQ(errorOf([] { packEntry(0, 0x1000000, 0); }), ErrorCode::FieldOverflow);
    EXPECT_EQ(errorOf([] { packEntry(0, 0, 0x80); }), ErrorCode::FieldOverflow);
}

TEST(Key, HoldsItsExtremesAndRefusesOneMore) {
    const std::vector<std::pair<SectionPos, std::uint64_t>> cases{{{0, 0, 0, 0}, 0},
                                                                  {{-1, 0, 0, 0}, 0x00000000003FFFFF},
                                                                  {{0, 0, -1, 0}, 0x00000FFFFFC00000},
                                                                  {{0, -1, 0, 0}, 0x0FFFF00000000000},
                                                                  {{2097151, 32767, 2097151, 7}, 0x77FFF7FFFFDFFFFF},
                                                                  {{-2097152, -32768, -2097152, 0}, 0x0800080000200000},
                                                                  {{1875000, 0, -1875000, 1}, 0x100008D8F21C9C38}};
    for (const auto& [pos, key] : cases) {
        EXPECT_EQ(sectionKey(pos), key);
        EXPECT_EQ(sectionPos(key), pos);
    }
    for (const SectionPos pos : {SectionPos{2097152},
                                 {-2097153},
                                 {0, 32768},
                                 {0, -32769},
                                 {0, 0, 2097152},
                                 {0, 0, -2097153},
                                 {0, 0, 0, 8},
                                 {0, 0, 0, -1}}) {
        EXPECT_EQ(errorOf([&] { sectionKey(pos); }), ErrorCode::CoordinateOutOfRange);
    }
}

TEST(RangeWord, IsFirstCountAndStamp) {
    EXPECT_EQ(packRangeWord({0x123456, 0xABCDEF}, 0x9876), 0x9876ABCDEF123456U);
    EXPECT_EQ(errorOf([] { packRangeWord({0x1000000, 0}, 1); }), ErrorCode::FieldOverflow);
    EXPECT_EQ(errorOf([] { packRangeWord({0, 0x1000000}, 1); }), ErrorCode::FieldOverflow);
}

TEST(RangeWord, AnOldRegionStaysForgottenWhenStampsComeRound) {
    RegionRanges ranges;
    ranges.set(5, {10, 20});
    for (std::uint32_t list = 0; list < 140000; ++list) {
        ranges.forgetAll();
        ASSERT_FALSE(ranges.find(5)) << list;
        ASSERT_FALSE(ranges.find(0)) << list;
        ranges.set(3, {list, 7});
        const CommandRange found = ranges.find(3).value_or(CommandRange{});
        ASSERT_EQ(found.first, list);
        ASSERT_EQ(found.count, 7U);
    }
}

}  // namespace
}  // namespace terracull::detail
