#include "packing/view_block.hpp"

#include "packing/projection.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace terracull::detail {
namespace {

constexpr double kRounding = 1.0 / (1U << layout::kRoundingBits);
constexpr double kLeastSampleMargin = 0.01;
constexpr double kLeastSlopePixels = 1.0 / 64.0;
// Under a parallel projection the eye is put this many cells away; backToFrontKey() holds three times as far and more.
constexpr int kParallelEyeCells = 1 << 15;
// The guard band allows for a turn that quickens. Further out than this part of the viewport its edge says little,
// so a quicker turn has no band, and is left to a guess.
constexpr double kGuardBandTurns = 1.25;
constexpr double kWidestGuardBand = 0.0625;

double largestOf(const glm::dvec4& row) {
    return std::max({std::abs(row.x), std::abs(row.y), std::abs(row.z)});
}

/// Pixels per block at the centre of the view; under perspective, one block from the eye.
double pixelsPerBlock(const glm::dmat4& windowFromEye, bool perspective) {
    const glm::dvec4 w = rowOf(windowFromEye, 3);
    double most = 0.0;
    for (int axis = 0; axis < 2; ++axis) {
        const glm::dvec3 row(rowOf(windowFromEye, axis));
        const glm::dvec3 forward(w);
        most = std::max(most, perspective ? glm::length(glm::cross(row, forward)) / glm::dot(forward, forward)
                                          : glm::length(row) / w.w);
    }
    return most;
}

void packSlopes(layout::TcView& view, const glm::dmat4& windowFromEye, bool perspective) {
    const glm::dmat4 inverse = glm::inverse(windowFromEye);
    const double scale = perspective ? inverse[2].w : glm::length(glm::dvec3(inverse[2]));
    view.eyeFromPixelX = inverse[0] / scale;
    view.eyeFromPixelY = inverse[1] / scale;
    const glm::vec4 slopes = glm::abs(view.eyeFromPixelX) + glm::abs(view.eyeFromPixelY);
    view.planeSlope = glm::vec3(slopes);
    view.baseSlope = slopes.w;
}

void packRounding(layout::TcView& view, const Projection& projection, const ClipConvention& clip) {
    const glm::dvec4 x = rowOf(projection.clipFromEye, 0) * (0.5 * view.size.x);
    const glm::dvec4 y = rowOf(projection.clipFromEye, 1) * (0.5 * view.size.y);
    const glm::dvec4 z = rowOf(projection.clipFromEye, 2);
    const glm::dvec4 w = rowOf(projection.clipFromEye, 3);
    const double across = std::max(view.size.x, view.size.y);
    view.pixelError = kRounding * glm::dvec2(std::max(largestOf(x), largestOf(y)) + across * largestOf(w),
                                             std::max(std::abs(x.w), std::abs(y.w)) + across * std::abs(w.w));
    // Only reversed depth from 0 to 1 is nearness as it stands; every other kind is a difference with w.
    const double ofW = clip.reversed && clip.zeroToOne ? 0.0 : 1.0;
    view.nearnessError =
        kRounding * glm::dvec2(std::max(largestOf(z), ofW * largestOf(w)), 2.0 * std::abs(z.w) + ofW * std::abs(w.w));
    view.wError = static_cast<float>(kRounding * largestOf(w));

    // With standard depth the far plane is the small difference of z and w, and so is far from sharp.
    const glm::dvec4 nearness = rowOf(projection.unitFromEye, 2);
    const auto slack = [&](const glm::dvec4& plane) {
        return std::min(2e-6 + view.nearnessError.x / std::max(glm::length(glm::dvec3(plane)), 1e-30), 1e6);
    };
    view.depthPlaneSlack = {slack(w - nearness), slack(nearness)};
}

/// Bounds the `w` and the `line` of tcExpansion(), with a tenth to spare for their rounding.
glm::dvec4 expansionBound(const glm::dmat4& windowFromEye, double expansion) {
    const glm::dvec4 w = rowOf(windowFromEye, 3);
    const glm::dvec3 forward(w);
    glm::dvec2 line(0.0);
    for (int axis = 0; axis < 2; ++axis) {
        const glm::dvec4 row = rowOf(windowFromEye, axis);
        line.x += glm::length(glm::cross(glm::dvec3(row), forward));
        line.y += glm::length(glm::dvec3(row)) * std::abs(w.w) + glm::length(forward) * std::abs(row.w);
    }
    return {glm::length(forward), std::abs(w.w), 1.1 * expansion * line};
}

/// For hosts that leave facing to GL, which decides it from snapped corners.
void packSnapping(layout::TcView& view, const glm::dmat4& windowFromEye, const Projection& projection, double step) {
    const glm::dvec4 w = rowOf(windowFromEye, 3);
    const glm::dvec3 toViewer = projection.perspective ? -glm::normalize(glm::dvec3(w)) : projection.towardViewer;
    const glm::dvec3 x = glm::cross(glm::dvec3(rowOf(windowFromEye, 0)), toViewer);
    const glm::dvec3 y = glm::cross(glm::dvec3(rowOf(windowFromEye, 1)), toViewer);
    // The two singular values of those rows have this product, and squares of this sum.
    const double area = glm::dot(glm::cross(x, y), toViewer);
    const double squares = glm::dot(x, x) + glm::dot(y, y);
    const double largest = std::sqrt(0.5 * (squares + std::sqrt(std::max(squares * squares - 4.0 * area * area, 0.0))));
    const glm::dvec2 pixelsTimesW(step * glm::length(glm::dvec3(w)) + std::numbers::sqrt3 * view.pixelError.x,
                                  step * std::abs(w.w) + view.pixelError.y);
    view.blur = pixelsTimesW * largest / std::abs(area);
    view.snapPixels = static_cast<float>(step);
    view.frontSign = area > 0.0 ? 1.0F : -1.0F;
}

void packRange(layout::TcView& view, const ViewSettings& settings) {
    view.range = settings.range;
    view.rangeAxes = glm::vec3(1.0F);
    if (settings.rangeShape != RangeShape::Sphere) view.rangeAxes[(static_cast<int>(settings.upAxis) + 1) % 3] = 0.0F;
    if (settings.rangeShape == RangeShape::Square) view.flags |= layout::tcSquareRange;
}

void packLod(layout::TcView& view, double cellPixels, float lodPixels, bool perspective) {
    view.lodEye = view.eyeBlock;
    view.lodReachSquared = UINT32_MAX;
    if (lodPixels <= 0.0F) return;
    if (perspective) {
        const double reachCells = std::min(cellPixels / lodPixels, 30000.0);
        view.lodReachSquared = static_cast<std::uint32_t>(std::ceil(reachCells * reachCells));
        return;
    }
    while (view.lodLowestRefined <= kMaxLevel && std::ldexp(cellPixels, int(view.lodLowestRefined)) <= lodPixels) {
        ++view.lodLowestRefined;
    }
}

}  // namespace

// Level 0 is padded so that each level is exactly half as wide as the one before it, and level 1 half as high.
glm::ivec2 pyramidBaseFor(const glm::ivec2& size) {
    const glm::ivec2 multiple(layout::kTopTexelPixels, 2 << layout::kPyramidShift);
    return (size + multiple - 1) / multiple * multiple >> layout::kPyramidShift;
}

layout::TcView packViewBlock(const Camera& camera, const ViewSettings& settings, int subpixelBits) {
    const Projection projection(camera);
    layout::TcView view{};
    view.size = {camera.viewport.width, camera.viewport.height};
    glm::dmat4 windowFromUnit(1.0);
    windowFromUnit[0][0] = std::max(view.size.x, 1);
    windowFromUnit[1][1] = std::max(view.size.y, 1);
    const glm::dmat4 windowFromEye = windowFromUnit * projection.unitFromEye;
    view.pyramidBase = pyramidBaseFor(view.size);
    view.clipFromEye = projection.clipFromEye;
    view.windowFromEye = windowFromEye;

    view.anchor = projection.anchor;
    view.eye = projection.eye - glm::dvec3(projection.anchor);
    view.perspective = projection.perspective ? 1.0F : 0.0F;
    view.towardViewer = projection.towardViewer;
    view.originBlock = glm::floor(camera.origin);
    view.originFraction = camera.origin - glm::floor(camera.origin);
    view.eyeBlock = view.anchor + glm::ivec3(glm::floor(view.eye)) +
                    glm::ivec3(glm::sign(view.towardViewer)) * (kParallelEyeCells * kSectionSize);
    view.flags =
        (camera.clip.reversed ? layout::tcReversed : 0U) | (settings.keepBackFaces ? layout::tcKeepBackFaces : 0U);
    packRange(view, settings);

    const double step = std::ldexp(1.0, -subpixelBits);
    view.sampleReach =
        static_cast<float>(std::max(kLeastSampleMargin, step) + (camera.viewport.samples > 1 ? 0.5 : 0.0));
    view.slopePixels = static_cast<float>(std::max(kLeastSlopePixels, step) + settings.depthBiasSlope);
    view.nearnessMargin = settings.depthBias;
    view.padding = settings.padding;
    packSlopes(view, windowFromEye, projection.perspective);
    packRounding(view, projection, camera.clip);
    packSnapping(view, windowFromEye, projection, step);

    const glm::dvec3 x(rowOf(windowFromEye, 0));
    const glm::dvec3 y(rowOf(windowFromEye, 1));
    const glm::dvec4 w = rowOf(windowFromEye, 3);
    const double areaScale = projection.perspective ? std::abs(glm::dot(glm::cross(x, y), glm::dvec3(w)))
                                                    : glm::length(glm::cross(x, y)) * w.w;
    view.expansion = static_cast<float>(2.0 * step / areaScale);

    const double cellPixels = pixelsPerBlock(windowFromEye, projection.perspective);
    view.grazingCosine =
        projection.perspective ? static_cast<float>(std::clamp(0.5 / cellPixels, 1e-4, 0.02)) : 0x1p-9F;
    view.expansionBound = expansionBound(windowFromEye, view.expansion);
    view.shapeSlope = static_cast<float>(glm::length(view.planeSlope) / view.grazingCosine *
                                         (projection.perspective ? glm::length(glm::dvec3(w)) : w.w));
    packLod(view, cellPixels, settings.lodPixels, projection.perspective);
    return view;
}

// An overlay and its base are each snapped, and each round.
void packLift(layout::TcView& view, const ClipConvention& clip, int depthBits) {
    const glm::dvec4 nearness = rowOf(glm::dmat4(view.windowFromEye), 2);
    const glm::dvec4 w = rowOf(glm::dmat4(view.windowFromEye), 3);
    const bool perspective = view.perspective != 0.0F;
    const bool fixedPoint = depthBits != 0 || !(clip.reversed && clip.zeroToOne);
    const double slopePixels = 2.0 * std::max<double>(kLeastSlopePixels, view.snapPixels);
    const double rounding = perspective ? view.nearnessError.x / largestOf(w) : view.nearnessError.y / w.w + kRounding;
    const double constant = rounding + (fixedPoint ? std::ldexp(2.0, depthBits != 0 ? -depthBits : -24) : 0.0);
    // This part is in proportion to nearness. It covers the rounding of w, up to the corners of a very wide view.
    const double timesW = perspective ? 8.0 * kRounding * std::abs(nearness.w) : 0.0;
    view.lift = glm::dvec3(slopePixels, constant, timesW) * (clip.reversed ? 1.0 : -1.0) * (clip.zeroToOne ? 1.0 : 2.0);
    view.slopePixels += static_cast<float>(slopePixels);
    view.nearnessMargin += static_cast<float>(constant);
    view.nearnessError.y += static_cast<float>(timesW);
}

void packGuardBand(layout::TcView& view, const glm::mat4& earlierWindowFromEye) {
    const auto imageOfDirection = [](const glm::dmat4& matrix) {
        return glm::transpose(glm::dmat3(rowOf(matrix, 0), rowOf(matrix, 1), rowOf(matrix, 3)));
    };
    if (view.perspective == 0.0F) return;
    // If the turn goes on, the next frame's corners will lie where this frame's lie in the last.
    const glm::dmat3 step = imageOfDirection(earlierWindowFromEye) * glm::inverse(imageOfDirection(view.windowFromEye));
    const glm::dvec2 size(view.size);
    glm::dvec4 band(0.0);
    for (const glm::dvec2 corner : {glm::dvec2(0.0), glm::dvec2(size.x, 0.0), glm::dvec2(0.0, size.y), size}) {
        const glm::dvec3 image = step * glm::dvec3(corner, 1.0);
        if (!(image.z > 0.0)) return;
        const glm::dvec2 pixel = glm::dvec2(image) / image.z;
        band = glm::max(band, glm::dvec4(-pixel, pixel - size));
    }
    band *= kGuardBandTurns;
    if (glm::any(glm::greaterThan(band, glm::dvec4(kWidestGuardBand * std::max(size.x, size.y))))) return;
    view.guardBand = band;
    const float widest = std::max({view.guardBand.x, view.guardBand.y, view.guardBand.z, view.guardBand.w});
    view.guardSlack = static_cast<float>(widest / pixelsPerBlock(view.windowFromEye, true));
}

float originDistance(const layout::TcView& view) {
    return static_cast<float>(glm::length(glm::dvec3(view.anchor - view.originBlock)));
}

glm::ivec3 eyeCell(const layout::TcView& view, const glm::ivec3& sectionSize, const glm::vec3& gridOffset,
                   bool inParts) {
    const glm::ivec3 cell =
        layout::floorDivide(view.anchor + glm::ivec3(glm::floor(view.eye - gridOffset)), sectionSize);
    return (inParts ? layout::kCellParts * cell + 1 : cell) +
           glm::ivec3(glm::sign(view.towardViewer)) * kParallelEyeCells;
}

}  // namespace terracull::detail
