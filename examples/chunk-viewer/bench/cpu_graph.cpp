// Cave culling: a breadth-first search outward from the eye, which passes through a section only between sides that
// open cells join, never turns back toward the eye, and stays in the frustum.
#include "bench/cpu_frustum.hpp"
#include "scene/stopwatch.hpp"

#include <glm/common.hpp>

namespace viewer {
namespace {

using terracull::kSectionSize;
constexpr terracull::Bounds kCube{glm::vec3(0.0F), glm::vec3(kSectionSize)};

class CpuGraph final : public CpuFrustum {
public:
    CpuGraph(terracull::Terrain& terrain, const Survey& survey)
        : CpuFrustum(terrain, survey),
          marks_(survey.cells.size()),
          rings_(survey.size.x + survey.size.y + survey.size.z + 1) {}

    [[nodiscard]] double searchSeconds() const override { return searchSeconds_; }

private:
    struct Mark {
        std::uint32_t search = 0;
        std::uint8_t enteredBy = 0;  // A bit for each side.
    };

    bool select(const terracull::FrustumExtractor& frustum, const BoxTester& tester,
                std::vector<std::uint32_t>& visible) override {
        searchSeconds_ = 0.0;
        // With no point to start from, there is no search.
        if (frustum.towardViewer() != glm::dvec3(0.0) || survey_.cells.empty())
            return CpuFrustum::select(frustum, tester, visible);

        const Stopwatch watch;
        ++search_;
        eye_ = glm::ivec3(glm::floor(frustum.eye() / double{kSectionSize})) - survey_.box.min;
        start_ = glm::clamp(eye_, glm::ivec3(0), survey_.size - 1);
        seed();
        // Each step is one further from the eye, so every way into a section is known before it is left.
        for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
            for (const glm::ivec3& place : rings_[ring]) visit(tester, place, ring, visible);
            rings_[ring].clear();
        }
        searchSeconds_ = watch.seconds();
        return true;
    }

    /// An eye outside the grid comes in through every section of the sides that it faces.
    void seed() {
        if (eye_ == start_) enter(start_, survey_.indexOf(start_), kAllSides, 0);
        for (int axis = 0; axis < 3; ++axis) {
            if (eye_[axis] == start_[axis]) continue;
            const int u = (axis + 1) % 3;
            const int v = (axis + 2) % 3;
            glm::ivec3 place = start_;
            for (place[u] = 0; place[u] < survey_.size[u]; ++place[u]) {
                for (place[v] = 0; place[v] < survey_.size[v]; ++place[v]) {
                    const glm::ivec3 steps = glm::abs(place - start_);
                    enter(place, survey_.indexOf(place), 1U << (eye_[axis] > start_[axis] ? axis : axis + 3),
                          steps[u] + steps[v]);
                }
            }
        }
    }

    void enter(const glm::ivec3& place, std::size_t index, std::uint8_t sides, std::size_t ring) {
        Mark& mark = marks_[index];
        if (mark.search != search_) {
            mark = {search_, 0};
            rings_[ring].push_back(place);
        }
        mark.enteredBy |= sides;
    }

    void visit(const BoxTester& tester, const glm::ivec3& place, std::size_t ring,
               std::vector<std::uint32_t>& visible) {
        // The eye's neighbours may lie wholly before the near plane, and still lead on.
        const bool byEye = ring <= 3 && eye_ == start_;
        const bool inView = tester.touches((survey_.box.min + place) * kSectionSize, kCube);
        if (!inView && !byEye) return;
        const std::size_t index = survey_.indexOf(place);
        const Survey::Cell& cell = survey_.cells[index];
        if (cell.mesh != Survey::kNoMesh && inView) visible.push_back(cell.mesh);

        std::uint8_t exits = place == eye_ ? kAllSides : 0;
        for (unsigned sides = marks_[index].enteredBy; sides != 0; sides &= sides - 1)
            exits |= cell.connectivity[std::countr_zero(sides)];
        const std::array<std::size_t, 3> strides{survey_.indexOf({1, 0, 0}), 1, survey_.indexOf({0, 0, 1})};
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 step(0);
            step[axis] = 1;
            if ((exits >> axis & 1) != 0 && place[axis] >= eye_[axis] && place[axis] + 1 < survey_.size[axis]) {
                enter(place + step, index + strides[axis], 8U << axis, ring + 1);
            }
            if ((exits >> axis & 8) != 0 && place[axis] <= eye_[axis] && place[axis] > 0) {
                enter(place - step, index - strides[axis], 1U << axis, ring + 1);
            }
        }
    }

    std::vector<Mark> marks_;
    std::vector<std::vector<glm::ivec3>> rings_;  // By steps from the start.
    std::uint32_t search_ = 0;
    glm::ivec3 eye_{0};
    glm::ivec3 start_{0};
    double searchSeconds_ = 0.0;
};

}  // namespace

std::unique_ptr<Baseline> makeCpuGraph(terracull::Terrain& terrain, const Survey& survey) {
    return std::make_unique<CpuGraph>(terrain, survey);
}

}  // namespace viewer
