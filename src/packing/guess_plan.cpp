#include "packing/guess_plan.hpp"

#include "packing/projection.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace terracull::detail {
namespace {

// A move of more than the first in one frame is a jump, unless it carries on a flight of up to the second.
constexpr double kJumpBlocks = 8.0;
constexpr double kFastestFlightBlocks = 64.0;
// So is a parallel view's turn by an angle of a smaller cosine.
constexpr double kJumpCosine = 0.995;
constexpr int kShareSamples = 32;  // Along each side.

// With a usual lens, a pixel of the first is a block 130 away, and one of the second is a section 800 away.
constexpr double kPixelsForFaces = 57600;
constexpr double kPixelsForBoxes = 8000;

constexpr double kFirstRoundBlocks = 32.0;
// A square world with so many sections to a column reaches this far for each root of its count of sections.
constexpr double kSectionsPerColumn = 6.0;
const double kReachPerRoot = 0.5 * kSectionSize / std::sqrt(kSectionsPerColumn);
constexpr double kPixelsPerLane = 4.0;
constexpr double kMostLanes = 16.0;

bool isJump(const glm::dvec3& move, const glm::dvec3& earlierMove) {
    return glm::length(move) > (glm::distance(move, earlierMove) > kJumpBlocks ? kJumpBlocks : kFastestFlightBlocks);
}

/// Pixels across a block at the centre of the view, at that distance.
double pixelsPerBlockAt(const layout::TcView& view, double distance) {
    const glm::dvec4 w = rowOf(view.windowFromEye, 3);
    const glm::dvec3 y = glm::dvec3(rowOf(view.windowFromEye, 1)) - 0.5 * view.size.y * glm::dvec3(w);
    return glm::length(y) / (glm::length(glm::dvec3(w)) * distance + w.w);
}

}  // namespace

glm::dvec3 moveBetween(const layout::TcView& earlier, const layout::TcView& view) {
    return glm::dvec3(view.anchor - earlier.anchor) + glm::dvec3(view.eye - earlier.eye);
}

layout::KnownRegion knownRegion(const layout::TcView& view, const layout::TcView& earlier,
                                const glm::dvec3& earlierMove) {
    const bool perspective = view.perspective != 0.0F;
    const glm::dvec3 move = moveBetween(earlier, view);
    const bool jumped =
        perspective ? isJump(move, earlierMove) : glm::dot(view.towardViewer, earlier.towardViewer) < kJumpCosine;
    if (jumped || earlier.perspective != view.perspective) return kNothingKnown;

    // A point of the viewport stands for its direction; under a parallel projection, for the point half way in.
    glm::dmat4 earlierFromEye(earlier.windowFromEye);
    if (!perspective) earlierFromEye[3] += earlierFromEye * glm::dvec4(move, 0.0);
    const glm::dmat4 step = earlierFromEye * glm::inverse(glm::dmat4(view.windowFromEye));
    const glm::dvec4 from = glm::dvec4(earlier.guardBand) + glm::dvec4(0.0, 0.0, glm::dvec2(earlier.size));
    const auto edgesAt = [&](const glm::dvec4& image) {
        return glm::vec4(from * image.w + glm::dvec4(image.x, image.y, -image.x, -image.y));
    };
    return {.byX = edgesAt(step[0] * static_cast<double>(view.size.x)),
            .byY = edgesAt(step[1] * static_cast<double>(view.size.y)),
            .constant = edgesAt(step[2] * 0.5 + step[3])};
}

float unknownShare(const layout::KnownRegion& region) {
    const auto isKnownAt = [&](int x, int y) {
        return layout::isKnown(region, (glm::vec2(x, y) + 0.5F) / float{kShareSamples});
    };
    // The region is convex, so the corners settle a steady frame.
    constexpr int kLast = kShareSamples - 1;
    if (isKnownAt(0, 0) && isKnownAt(kLast, 0) && isKnownAt(0, kLast) && isKnownAt(kLast, kLast)) return 0.0F;
    int unknown = 0;
    for (int i = 0; i < kShareSamples * kShareSamples; ++i)
        unknown += isKnownAt(i % kShareSamples, i / kShareSamples) ? 0 : 1;
    return static_cast<float>(unknown) / (kShareSamples * kShareSamples);
}

glm::ivec2 guessSize(const glm::ivec2& size, const glm::ivec2& largest, bool fromBoxes) {
    const double scale =
        std::min(std::sqrt((fromBoxes ? kPixelsForBoxes : kPixelsForFaces) / largest.x / largest.y), 1.0);
    return glm::ceil(glm::dvec2(size) * scale);
}

layout::TcView packGuessRound(layout::TcView guess, const layout::TcView& view, int round, std::uint32_t sections) {
    guess.flags |= layout::tcReversed | layout::tcHasDepth;
    guess.sampleReach = 0.5F;
    guess.lodEye = view.lodEye;
    guess.lodReachSquared = view.lodReachSquared;
    guess.lodLowestRefined = view.lodLowestRefined;
    guess.stampSeenBefore = view.stampSeenBefore;
    guess.guessMarks = round == kGuessRounds ? 1 : 0;
    guess.guessLanes = 1;
    guess.guessBand = {0.0F, INFINITY};
    if (round == kGuessRounds) return guess;

    // Under perspective each round ends so many times further out than the one before.
    const double reach = std::clamp<double>(std::min<double>(view.range, kReachPerRoot * std::sqrt(sections)),
                                            2 * kFirstRoundBlocks, 1e9);
    const auto endOf = [&](int each) {
        const double part = static_cast<double>(each) / (kGuessRounds - 1);
        return view.perspective != 0.0F ? kFirstRoundBlocks * std::pow(reach / kFirstRoundBlocks, part)
                                        : (each + 1.0) / kGuessRounds;
    };
    if (round > 0) guess.guessBand.x = static_cast<float>(endOf(round - 1));
    if (round < kGuessRounds - 1) guess.guessBand.y = static_cast<float>(endOf(round));
    if (view.perspective != 0.0F) guess.range = std::min(guess.range, guess.guessBand.y);

    const double side = pixelsPerBlockAt(guess, std::max<double>(guess.guessBand.x, kFirstRoundBlocks / 4));
    guess.guessLanes =
        std::bit_floor(static_cast<std::uint32_t>(std::clamp<double>(side * side / kPixelsPerLane, 1.0, kMostLanes)));
    return guess;
}

}  // namespace terracull::detail
