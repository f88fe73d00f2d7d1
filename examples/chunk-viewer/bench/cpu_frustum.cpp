#include "bench/cpu_frustum.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace viewer {

using terracull::Bounds;

BoxTester::BoxTester(const terracull::FrustumExtractor& frustum, float rangeBlocks)
    : planes_(frustum.planes()),
      anchor_(frustum.anchor()),
      eye_(frustum.eye() - glm::dvec3(frustum.anchor())),
      towardViewer_(frustum.towardViewer()),
      parallel_(frustum.towardViewer() != glm::dvec3(0.0)),
      rangeBlocks_(rangeBlocks) {}

bool BoxTester::passesAll(const glm::ivec3& origin, const Bounds& bounds, float extentSign) const {
    const glm::vec3 centre = glm::vec3(origin - anchor_) + 0.5F * (bounds.min + bounds.max);
    const glm::vec3 extent = 0.5F * extentSign * (bounds.max - bounds.min);
    const glm::vec3 gap = glm::max(glm::abs(centre - eye_) - extent, 0.0F);
    if (gap.x * gap.x + gap.z * gap.z > rangeBlocks_ * rangeBlocks_) return false;
    return std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        return glm::dot(glm::vec3(plane), centre) + glm::dot(glm::abs(glm::vec3(plane)), extent) >= -plane.w;
    });
}

bool BoxTester::touches(const glm::ivec3& origin, const Bounds& bounds) const {
    return passesAll(origin, bounds, 1.0F);
}

BoxTester::Overlap BoxTester::overlap(const glm::ivec3& origin, const Bounds& bounds) const {
    if (!touches(origin, bounds)) return Overlap::None;
    return passesAll(origin, bounds, -1.0F) ? Overlap::Whole : Overlap::Partial;
}

std::uint32_t BoxTester::facingsTowardEye(const glm::ivec3& origin, const Bounds& bounds) const {
    const glm::vec3 eye = eye_ - glm::vec3(origin - anchor_);
    const glm::vec3 ahead = parallel_ ? towardViewer_ : eye - bounds.min;
    const glm::vec3 behind = parallel_ ? towardViewer_ : eye - bounds.max;
    std::uint32_t facings = terracull::facingBit(terracull::Facing::Unassigned);
    for (int axis = 0; axis < 3; ++axis)
        facings |= (ahead[axis] > 0.0F ? 1U : 0U) << axis | (behind[axis] < 0.0F ? 8U : 0U) << axis;
    return facings;
}

float BoxTester::depthOrder(const glm::ivec3& origin, const glm::vec3& centre) const {
    const glm::vec3 away = glm::vec3(origin - anchor_) + centre - eye_;
    return parallel_ ? -glm::dot(away, towardViewer_) : glm::dot(away, away);
}

CpuFrustum::CpuFrustum(const Survey& survey) : Baseline(survey), commands_(survey.batches.size()) {
    const std::size_t mostCommands = (survey.ranges.size() + 1) * kMostRuns;
    for (Buffer& buffer : buffers_) buffer = Buffer("baseline commands", mostCommands * sizeof(DrawCommand));
}

bool CpuFrustum::select(const terracull::FrustumExtractor& /*frustum*/, const BoxTester& tester,
                        std::vector<std::uint32_t>& visible) {
    byDepth_.clear();
    for (std::uint32_t i = 0; i < survey_.regions.size(); ++i) {
        const Survey::Region& region = survey_.regions[i];
        if (!tester.touches(region.origin, region.bounds)) continue;
        byDepth_.emplace_back(tester.depthOrder(region.origin, 0.5F * (region.bounds.min + region.bounds.max)), i);
    }
    std::ranges::sort(byDepth_);
    for (const auto& [depth, index] : byDepth_) {
        const Survey::Region& region = survey_.regions[index];
        const bool whole = tester.overlap(region.origin, region.bounds) == BoxTester::Overlap::Whole;
        for (std::uint32_t i = region.firstMesh; i < region.endMesh; ++i) {
            if (whole || tester.touches(survey_.meshes[i].origin, survey_.meshes[i].bounds)) visible.push_back(i);
        }
    }
    return false;
}

void CpuFrustum::addCommands(const Survey::Range& range, std::uint32_t facings) {
    std::vector<DrawCommand>& commands = commands_[range.batch];
    std::uint32_t runEnd = UINT32_MAX;
    for (std::size_t facing = 0; facing < terracull::kFacingCount; ++facing) {
        const std::uint32_t first = range.posts[facing];
        const std::uint32_t end = range.posts[facing + 1];
        if ((facings >> facing & 1U) == 0 || first == end) continue;
        if (first != runEnd) commands.push_back({0, 1, 0, first, 0});
        commands.back().count += (end - first) / kFaceVertices * std::uint32_t{kFaceIndices.size()};
        runEnd = end;
    }
}

void CpuFrustum::beginFrame(const terracull::Camera& camera) {
    const terracull::FrustumExtractor frustum(camera);
    const BoxTester tester(frustum, rangeBlocks_);
    visible_.clear();
    const bool ordered = select(frustum, tester, visible_);

    for (std::vector<DrawCommand>& commands : commands_) commands.clear();
    byDepth_.clear();
    for (const std::uint32_t index : visible_) {
        const Survey::Mesh& mesh = survey_.meshes[index];
        for (const Survey::Range& range : survey_.rangesOf(mesh)) {
            if (survey_.batches[range.batch].pass == terracull::Pass::Sorted) {
                byDepth_.emplace_back(tester.depthOrder(mesh.origin, glm::vec3(0.5F * terracull::kSectionSize)),
                                      &range - survey_.ranges.data());
            } else {
                addCommands(range, tester.facingsTowardEye(mesh.origin, range.bounds));
            }
        }
    }
    if (!ordered) std::ranges::sort(byDepth_);
    std::ranges::reverse(byDepth_);
    for (const auto& [depth, range] : byDepth_) addCommands(survey_.ranges[range], terracull::kAllFacings);

    Buffer& buffer = buffers_[++frame_ % buffers_.size()];
    for (std::size_t offsetBytes = 0; const std::vector<DrawCommand>& commands : commands_) {
        if (!commands.empty()) buffer.write(std::span(commands), offsetBytes);
        offsetBytes += commands.size() * sizeof(DrawCommand);
    }
}

void CpuFrustum::drawPass(terracull::Pass pass, terracull::Phase phase) {
    if (phase == terracull::Phase::Early) return;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffers_[frame_ % buffers_.size()].name());
    std::size_t first = 0;
    for (std::size_t batch = 0; batch < commands_.size(); first += commands_[batch++].size()) {
        if (survey_.batches[batch].pass != pass || commands_[batch].empty()) continue;
        useVertices(survey_.batches[batch].vertices);
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, commandOffset(first),
                                    static_cast<GLsizei>(commands_[batch].size()), 0);
    }
}

std::uint64_t CpuFrustum::quadsSubmitted(terracull::Pass pass) {
    std::uint64_t quads = 0;
    for (std::size_t batch = 0; batch < commands_.size(); ++batch) {
        if (drawnWith(survey_.batches[batch].pass) == pass) quads += quadsIn(commands_[batch]);
    }
    return quads;
}

std::unique_ptr<Baseline> makeCpuFrustum(const Survey& survey) {
    return std::make_unique<CpuFrustum>(survey);
}

}  // namespace viewer
