#include "scene/height_map.hpp"
#include "scene/pose.hpp"
#include "scene/tracks.hpp"
#include "world/parallel.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace viewer {
namespace {

constexpr double kCircleBlocks = kStepBlocks / kTurnRadians;
constexpr int kSearchBlocks = 120;
constexpr int kSpacingBlocks = 8;
constexpr int kStations = 48;  ///< The places on a circle from which the view is judged.
constexpr int kStationFrames = kFramesPerTurn / kStations;
constexpr int kStationsUsed = 244 / kStationFrames + 2;
constexpr int kBearings = 11;
constexpr double kHalfWidthRadians = glm::radians(50.0);  // The default lens, at 16:9.
constexpr double kHalfHeightRadians = glm::radians(35.0);

glm::dvec2 onCircle(const glm::dvec2& centre, double yawRadians) {
    const glm::dvec3 right = Pose{.yawRadians = yawRadians}.right();
    return centre - glm::dvec2(right.x, right.z) * kCircleBlocks;
}

/// The highest column that a body at `place` touches.
HeightMap::Column footing(const HeightMap& map, const glm::dvec2& place) {
    constexpr double kBodyBlocks = 0.45;
    HeightMap::Column highest = map.at(place);
    for (const double x : {-kBodyBlocks, kBodyBlocks}) {
        for (const double z : {-kBodyBlocks, kBodyBlocks}) {
            const HeightMap::Column& column = map.at(place + glm::dvec2(x, z));
            if (column.top > highest.top) highest = column;
        }
    }
    return highest;
}

/// How unlike standing on land it is to be `hoverBlocks` above `cover`.
double unnatural(HeightMap::Cover cover, double hoverBlocks) {
    switch (cover) {
        case HeightMap::Cover::Wall: return 1e9;
        case HeightMap::Cover::Void: return 4.0;
        case HeightMap::Cover::Foliage: return 1.0;
        default: return hoverBlocks > 1.5 ? 1.0 : cover == HeightMap::Cover::Water ? 0.1 : 0.0;
    }
}

struct Walk {
    /// By frame from yaw 0: never under the surface, and rising or falling at 45 degrees at most.
    std::array<double, kFramesPerTurn> height{};
    std::array<double, kFramesPerTurn> unnatural{};
};

Walk walkAround(const HeightMap& map, const glm::dvec2& centre) {
    std::array<HeightMap::Column, kFramesPerTurn> under;
    Walk walk;
    for (int frame = 0; frame < kFramesPerTurn; ++frame) {
        under[frame] = footing(map, onCircle(centre, frame * kTurnRadians));
        walk.height[frame] = under[frame].top;
    }
    const auto ramp = [&](int from, int to) {
        double& height = walk.height[to % kFramesPerTurn];
        height = std::max(height, walk.height[from % kFramesPerTurn] - kStepBlocks);
    };
    for (int frame = 0; frame < 2 * kFramesPerTurn; ++frame) ramp(frame, frame + 1);
    for (int frame = 2 * kFramesPerTurn; frame > 0; --frame) ramp(frame, frame - 1);

    for (int frame = 0; frame < kFramesPerTurn; ++frame) {
        walk.unnatural[frame] = unnatural(under[frame].cover, walk.height[frame] - under[frame].top);
    }
    return walk;
}

struct Candidate {
    glm::dvec2 centre{0.0};
    int firstFrame = 0;
    double score = -1.0;
};

Candidate bestStart(const HeightMap& map, const glm::dvec2& centre, double heightBlocks, double pitchRadians) {
    const Walk walk = walkAround(map, centre);
    const double lowSlope = std::tan(pitchRadians - kHalfHeightRadians);
    const double highSlope = std::tan(pitchRadians + kHalfHeightRadians);
    std::array<double, kStations> views{};
    for (int station = 0; station < kStations; ++station) {
        const int frame = station * kStationFrames;
        const glm::dvec2 place = onCircle(centre, frame * kTurnRadians);
        const glm::dvec3 eye(place.x, walk.height[frame] + heightBlocks, place.y);
        for (int bearing = 0; bearing < kBearings; ++bearing) {
            const double yaw = frame * kTurnRadians + kHalfWidthRadians * (2.0 * bearing / (kBearings - 1) - 1.0);
            views[station] += map.areaSeen(eye, yaw, lowSlope, highSlope);
        }
    }

    Candidate best{.centre = centre};
    for (int first = 0; first < kStations; ++first) {
        double score = views[first];
        for (int i = 1; i < kStationsUsed; ++i) score = std::min(score, views[(first + i) % kStations]);
        if (heightBlocks == kEyeBlocks) {
            // Tree tops and thin air have fine views, but are not the ground. They win only where nothing else does.
            constexpr int kFrames = kStationsUsed * kStationFrames;
            double share = 0.0;
            for (int i = 0; i < kFrames; ++i) share += walk.unnatural[(first * kStationFrames + i) % kFramesPerTurn];
            score = (score + 1.0) / (1.0 + 8.0 * share / kFrames);
        }
        if (score > best.score) best = {centre, first * kStationFrames, score};
    }
    return best;
}

}  // namespace

Track circleFrom(const glm::dvec3& eye, double yawRadians) {
    const glm::dvec2 centre = glm::dvec2(eye.x, eye.z) - onCircle({0.0, 0.0}, yawRadians);
    Track track{.eyes = {eye}, .firstYawRadians = yawRadians};
    for (int frame = 1; frame < kFramesPerTurn; ++frame) {
        const glm::dvec2 place = onCircle(centre, yawRadians + frame * kTurnRadians);
        track.eyes.emplace_back(place.x, eye.y, place.y);
    }
    return track;
}

Track findOpenTrack(const World& world, const glm::ivec2& anchor, double heightBlocks, double pitchRadians,
                    unsigned threads) {
    // The world's own viewpoint is covered only where there is a roof over all, as in the Nether.
    const glm::ivec3 home = glm::floor(world.viewpoint().eye);
    const bool indoors = heightBlocks == kEyeBlocks && world.surfaceHeight(home.x, home.z) > home.y;
    const HeightMap map(world, anchor, indoors ? std::optional(home.y) : std::nullopt, threads);
    constexpr std::size_t kAcross = 2 * kSearchBlocks / kSpacingBlocks + 1;
    std::vector<Candidate> candidates(kAcross * kAcross);
    parallelFor(candidates.size(), threads, [&](std::size_t i) {
        const glm::ivec2 centre = glm::ivec2(i % kAcross, i / kAcross) * kSpacingBlocks - kSearchBlocks;
        candidates[i] = bestStart(map, centre, heightBlocks, pitchRadians);
    });
    const Candidate best = *std::ranges::max_element(candidates, {}, &Candidate::score);

    const Walk walk = walkAround(map, best.centre);
    Track track{.firstYawRadians = best.firstFrame * kTurnRadians};
    for (int frame = best.firstFrame; frame < best.firstFrame + kFramesPerTurn; ++frame) {
        const glm::dvec2 place = onCircle(best.centre, frame * kTurnRadians);
        track.eyes.emplace_back(place.x, walk.height[frame % kFramesPerTurn] + heightBlocks, place.y);
    }
    return track;
}

}  // namespace viewer
