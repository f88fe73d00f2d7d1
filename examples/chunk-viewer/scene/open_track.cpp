#include "scene/height_map.hpp"
#include "scene/tracks.hpp"
#include "world/parallel.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

constexpr int kJudgedFrames = 244;
constexpr int kSearchBlocks = 192;
constexpr int kViewFrames = 200;  ///< The width of the default lens at 16:9, in frames of turning.
/// Square blocks of ground in sight. Natural terrain shows 2.5 to 3 solid quads for each, so this is 6,500 or more.
constexpr double kAmpleArea = 2600.0;

/// A way to keep moving: around a circle that takes `loopFrames`.
struct Gait {
    int loopFrames = 0;
    int spacingBlocks = 0;  ///< Between the circles that are tried.

    /// On a full turn the camera looks ahead. On a shorter loop it turns right for half of it, and then back.
    [[nodiscard]] bool turnsRound() const { return loopFrames == kFramesPerTurn; }
    [[nodiscard]] int turnAt(int frame) const { return turnsRound() ? frame : std::min(frame, loopFrames - frame); }
    [[nodiscard]] glm::dvec2 fromCentre(double frame) const {
        const double angle = 2.0 * std::numbers::pi / loopFrames;
        return -glm::dvec2(std::cos(frame * angle), std::sin(frame * angle)) * (kStepBlocks / angle);
    }
};
constexpr Gait kStroll{kFramesPerTurn, 8};
/// For worlds whose views are few and narrow, such as a dense forest or a small island.
constexpr Gait kPacing{80, 4};

/// How closely a circle is examined.
struct Effort {
    int stationFrames = 0;  ///< Between the places from which the view is judged.
    int bearingFrames = 0;  ///< Between its fans of rays.
};

/// The highest column that a body at `place` touches.
HeightMap::Column footing(const HeightMap& map, const glm::dvec2& place) {
    constexpr double kBodyBlocks = 0.45;
    const HeightMap::Column* highest = &map.at(place);
    for (const double x : {-kBodyBlocks, kBodyBlocks}) {
        for (const double z : {-kBodyBlocks, kBodyBlocks}) {
            const HeightMap::Column& column = map.at(place + glm::dvec2(x, z));
            if (column.top > highest->top) highest = &column;
        }
    }
    return *highest;
}

/// How unlike standing on land it is to be `hoverBlocks` above `cover`. It divides a view's worth by one more than it.
double unnatural(HeightMap::Cover cover, double hoverBlocks) {
    switch (cover) {
        case HeightMap::Cover::Wall: return 1e9;
        case HeightMap::Cover::Void: return 1.0;
        case HeightMap::Cover::Foliage: return 0.3;
        default: return hoverBlocks > 1.5 ? 0.25 : cover == HeightMap::Cover::Water ? 0.05 : 0.0;
    }
}

struct Candidate {
    glm::dvec2 centre{0.0};
    int firstTurn = 0;  ///< The first yaw, in frames of turning.
    double worstArea = 0.0;
    double score = -1.0;
};

class Search {
public:
    Search(const HeightMap& map, const Gait& gait, double heightBlocks, double pitchRadians)
        : map_(map), gait_(gait), heightBlocks_(heightBlocks), pitchRadians_(pitchRadians) {
        for (int frame = 0; frame < gait.loopFrames; ++frame) circle_.push_back(gait.fromCentre(frame));
    }

    [[nodiscard]] Candidate best(unsigned threads) const {
        std::vector<Candidate> candidates;
        const auto keepBest = [&](std::size_t count, const Effort& effort) {
            parallelFor(candidates.size(), threads,
                        [&](std::size_t i) { candidates[i] = judge(candidates[i].centre, effort); });
            std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
            candidates.resize(count);
        };
        for (int z = -kSearchBlocks; z <= kSearchBlocks; z += gait_.spacingBlocks) {
            for (int x = -kSearchBlocks; x <= kSearchBlocks; x += gait_.spacingBlocks) candidates.push_back({{x, z}});
        }
        constexpr Effort kGlance{80, 40};
        constexpr Effort kStudy{10, 8};
        keepBest(48, kGlance);
        keepBest(3, kStudy);
        // One tree can spoil a circle, so try the best few a little to each side.
        for (const Candidate& good : std::vector(candidates)) {
            for (int i = 0; i < 9; ++i) candidates.push_back({good.centre + glm::dvec2(i % 3 - 1, i / 3 - 1) * 2.0});
        }
        keepBest(1, kStudy);
        return candidates.front();
    }

    [[nodiscard]] Track track(const Candidate& chosen) const {
        const std::vector<Step> steps = walk(chosen.centre);
        Track poses;
        for (int frame = 0; frame < gait_.loopFrames; ++frame) {
            const int step = gait_.turnsRound() ? (chosen.firstTurn + frame) % kFramesPerTurn : frame;
            const glm::dvec3 eye = steps[step].eye + glm::dvec3(0.0, map_.baseY(), 0.0);
            poses.push_back({eye, (chosen.firstTurn + gait_.turnAt(frame)) * kTurnRadians, pitchRadians_});
        }
        return poses;
    }

private:
    struct Step {
        glm::dvec3 eye{0.0};
        double unnatural = 0.0;
    };

    [[nodiscard]] bool onFoot() const { return heightBlocks_ == kEyeBlocks; }

    /// The feet are never under the surface, and rise or fall at 45 degrees at most.
    [[nodiscard]] std::vector<Step> walk(const glm::dvec2& centre) const {
        const int count = gait_.loopFrames;
        std::vector<HeightMap::Column> under(count);
        std::vector<double> feet(count);
        for (int i = 0; i < count; ++i) {
            under[i] = footing(map_, centre + circle_[i]);
            feet[i] = under[i].top;
        }
        double ramp = feet.back();
        for (int lap = 0; lap < 4; ++lap) {
            for (double& height : feet) ramp = height = std::max(height, ramp - kStepBlocks);
            if (lap % 2 == 0) continue;
            std::ranges::reverse(feet);
            ramp = feet.back();
        }
        std::vector<Step> steps(count);
        for (int i = 0; i < count; ++i) {
            const glm::dvec2 place = centre + circle_[i];
            steps[i] = {{place.x, feet[i] + heightBlocks_, place.y},
                        onFoot() ? unnatural(under[i].cover, feet[i] - under[i].top) : 0.0};
        }
        return steps;
    }

    /// The area that the fan of rays at yaw `turn` stands for.
    [[nodiscard]] double fan(const glm::dvec3& eye, int turn, const Effort& effort) const {
        // From the ground, what lies more steeply up or down than this is near, and so made of few quads.
        const double halfHeight = glm::radians(onFoot() ? 25.0 : 35.0);
        const double yaw = (turn + effort.bearingFrames / 2.0) * kTurnRadians;
        return map_.areaSeen(eye, yaw, std::tan(pitchRadians_ - halfHeight), std::tan(pitchRadians_ + halfHeight)) *
               effort.bearingFrames * kTurnRadians;
    }

    /// The best first yaw for the circle around `centre`.
    [[nodiscard]] Candidate judge(const glm::dvec2& centre, const Effort& effort) const {
        const std::vector<Step> steps = walk(centre);
        // Fans are cast when first asked for, and then serve every first yaw that sees along them.
        const int bearings = kFramesPerTurn / effort.bearingFrames;
        std::vector<double> fans(static_cast<std::size_t>(gait_.loopFrames / effort.stationFrames) * bearings, -1.0);
        const auto view = [&](int step, int turn) {
            double area = 0.0;
            for (int aside = -kViewFrames / 2; aside < kViewFrames / 2; aside += effort.bearingFrames) {
                const int bearing = (turn + aside + kFramesPerTurn) / effort.bearingFrames % bearings;
                double& known = fans[step / effort.stationFrames * bearings + bearing];
                if (known < 0.0) known = fan(steps[step].eye, bearing * effort.bearingFrames, effort);
                area += known;
            }
            return area;
        };

        Candidate best{.centre = centre};
        const int frames = std::min(kJudgedFrames + 1, gait_.loopFrames);
        for (int first = 0; first < kFramesPerTurn; first += effort.stationFrames) {
            double worst = INFINITY;
            double penalty = 0.0;
            for (int frame = 0; frame < frames; frame += kPenaltyFrames) {
                const int step = gait_.turnsRound() ? (first + frame) % kFramesPerTurn : frame;
                penalty += steps[step].unnatural * kPenaltyFrames / frames;
                if (frame % effort.stationFrames == 0) worst = std::min(worst, view(step, first + gait_.turnAt(frame)));
            }
            // Past an ample view, standing on land counts for more than a grander one.
            const double score = (std::min(worst, kAmpleArea) + worst / 20.0 + 1.0) / (1.0 + penalty);
            if (score > best.score) best = {centre, first, worst, score};
        }
        return best;
    }

    static constexpr int kPenaltyFrames = 5;

    const HeightMap& map_;
    Gait gait_;
    double heightBlocks_;
    double pitchRadians_;
    std::vector<glm::dvec2> circle_;
};

}  // namespace

Track circleFrom(const Pose& first) {
    const double firstTurn = first.yawRadians / kTurnRadians;
    Track track;
    for (int frame = 0; frame < kFramesPerTurn; ++frame) {
        const glm::dvec2 moved = kStroll.fromCentre(firstTurn + frame) - kStroll.fromCentre(firstTurn);
        track.push_back({first.eye + glm::dvec3(moved.x, 0.0, moved.y), first.yawRadians + frame * kTurnRadians,
                         first.pitchRadians});
    }
    return track;
}

Track findOpenTrack(const World& world, const glm::ivec2& anchor, double heightBlocks, double pitchRadians,
                    unsigned threads) {
    // The world's own viewpoint is covered only where there is a roof over all, as in the Nether.
    const glm::ivec3 home = glm::floor(world.viewpoint().eye);
    const bool indoors = heightBlocks == kEyeBlocks && world.surfaceHeight(home.x, home.z) > home.y;
    const HeightMap map(world, anchor, indoors ? std::optional(home.y) : std::nullopt, threads);

    const Search strolls(map, kStroll, heightBlocks, pitchRadians);
    const Candidate stroll = strolls.best(threads);
    if (stroll.worstArea >= kAmpleArea) return strolls.track(stroll);
    const Search pacings(map, kPacing, heightBlocks, pitchRadians);
    const Candidate pacing = pacings.best(threads);
    return pacing.score > stroll.score ? pacings.track(pacing) : strolls.track(stroll);
}

}  // namespace viewer
