#include "bench/cpu_frustum.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace viewer {

using terracull::Bounds;

BoxTester::BoxTester(const terracull::FrustumExtractor& frustum)
    : planes_(frustum.planes()),
      anchor_(frustum.anchor()),
      eye_(frustum.eye() - glm::dvec3(frustum.anchor())),
      towardViewer_(frustum.towardViewer()),
      parallel_(frustum.towardViewer() != glm::dvec3(0.0)) {}

bool BoxTester::passesAll(const glm::ivec3& origin, const Bounds& bounds, float extentSign) const {
    const glm::vec3 centre = glm::vec3(origin - anchor_) + 0.5F * (bounds.min + bounds.max);
    const glm::vec3 extent = 0.5F * extentSign * (bounds.max - bounds.min);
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

CpuFrustum::CpuFrustum(terracull::Terrain& terrain, const Survey& survey)
    : Baseline(terrain, survey), commandsByPage_(2 * survey.pages + 1) {
    std::size_t ranges = 1;
    for (const Survey::Mesh& mesh : survey.meshes) ranges += std::popcount(mesh.passes);
    for (Buffer& buffer : buffers_) buffer = Buffer("baseline commands", ranges * kMostRuns * sizeof(DrawCommand));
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

void CpuFrustum::addCommands(const terracull::QuadRange& range, std::uint32_t facings,
                             std::vector<DrawCommand>& commands) {
    std::uint32_t runEnd = UINT32_MAX;
    for (std::size_t facing = 0; facing < terracull::kFacingCount; ++facing) {
        const std::uint32_t first = range.posts[facing];
        const std::uint32_t end = range.posts[facing + 1];
        if ((facings >> facing & 1U) == 0 || first == end) continue;
        if (first != runEnd) commands.push_back({0, 1, 0, 4 * first, range.baseInstance});
        commands.back().count += 6 * (end - first);
        runEnd = end;
    }
}

void CpuFrustum::submit(std::size_t pass, std::uint32_t page, std::vector<DrawCommand>& commands) {
    if (commands.empty()) return;
    Buffer& buffer = buffers_[frame_ % buffers_.size()];
    buffer.write(std::span(commands), usedBytes_);
    draws_[pass].push_back({page, {buffer.name(), usedBytes_, static_cast<std::uint32_t>(commands.size())}});
    usedBytes_ += commands.size() * sizeof(DrawCommand);
    if (pass == 0) {
        for (const DrawCommand& command : commands) solidQuads_ += command.count / 6;
    }
    commands.clear();
}

void CpuFrustum::listTranslucent(const BoxTester& tester, bool ordered) {
    constexpr auto kSorted = static_cast<std::size_t>(terracull::Pass::Sorted);
    byDepth_.clear();
    for (const std::uint32_t index : visible_) {
        const Survey::Mesh& mesh = survey_.meshes[index];
        if ((mesh.passes >> kSorted) == 0) continue;
        byDepth_.emplace_back(
            ordered ? 0.0F : tester.depthOrder(mesh.origin, glm::vec3(0.5F * terracull::kSectionSize)), index);
    }
    if (!ordered) std::ranges::sort(byDepth_);
    // Page by page, as engines draw region by region: few calls, at the price of order where pages meet.
    for (auto item = byDepth_.rbegin(); item != byDepth_.rend(); ++item) {
        const terracull::QuadRange& range = survey_.meshes[item->second].ranges[kSorted];
        addCommands(range, terracull::kAllFacings, commandsByPage_[range.page]);
    }
    for (std::uint32_t page = survey_.pages; page-- > 0;) submit(kSorted, page, commandsByPage_[page]);
}

void CpuFrustum::cull(const terracull::FrustumExtractor& frustum) {
    const BoxTester tester(frustum);
    visible_.clear();
    const bool ordered = select(frustum, tester, visible_);

    ++frame_;
    usedBytes_ = 0;
    solidQuads_ = 0;
    for (std::vector<Draw>& draws : draws_) draws.clear();
    for (const std::uint32_t index : visible_) {
        const Survey::Mesh& mesh = survey_.meshes[index];
        for (std::size_t pass = 0; pass < 2; ++pass) {
            if ((mesh.passes >> pass & 1U) == 0) continue;
            const terracull::QuadRange& range = mesh.ranges[pass];
            addCommands(range, tester.facingsTowardEye(mesh.origin, range.bounds),
                        commandsByPage_[pass * survey_.pages + range.page]);
        }
    }
    for (std::uint32_t i = 0; i < 2 * survey_.pages; ++i)
        submit(i / survey_.pages, i % survey_.pages, commandsByPage_[i]);
    listTranslucent(tester, ordered);
}

void CpuFrustum::draw(terracull::Pass pass, terracull::Phase phase) {
    if (phase == terracull::Phase::Early) return;
    for (const Draw& each : draws_[static_cast<std::size_t>(pass)])
        terrain_.drawCommands(view_, each.page, each.commands);
}

std::unique_ptr<Baseline> makeCpuFrustum(terracull::Terrain& terrain, const Survey& survey) {
    return std::make_unique<CpuFrustum>(terrain, survey);
}

}  // namespace viewer
