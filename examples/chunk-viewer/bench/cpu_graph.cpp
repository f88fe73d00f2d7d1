// Cave culling: a breadth-first search outward from the eye, which stays in the frustum and the range, and passes
// through a section only as a sight line could.
#include "bench/cpu_frustum.hpp"
#include "scene/stopwatch.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace viewer {
namespace {

using terracull::kSectionSize;
constexpr terracull::Bounds kCube{glm::vec3(0.0F), glm::vec3(kSectionSize)};

/// How near the eye a section's points come along each axis, and how far they go, in sections.
struct Reach {
    glm::vec3 least;
    glm::vec3 most;
};

/// For each coordinate plane, an interval of the slopes of sight lines, as their run along one axis over the sum of
/// their runs along both.
struct Slopes {
    static Slopes through(const Reach& reach) {
        constexpr float kRounding = 1e-5F;
        const auto next = [](const glm::vec3& runs) { return glm::vec3(runs.y, runs.z, runs.x); };
        return {reach.least / (reach.least + next(reach.most)) - kRounding,
                reach.most / (reach.most + next(reach.least)) + kRounding};
    }

    [[nodiscard]] bool isEmpty() const { return glm::any(glm::greaterThan(low, high)); }

    glm::vec3 low{0.0F};
    glm::vec3 high{1.0F};
};

class CpuGraph final : public CpuFrustum {
public:
    explicit CpuGraph(const Survey& survey)
        : CpuFrustum(survey), marks_(survey.cells.size()), rings_(survey.size.x + survey.size.y + survey.size.z + 1) {}

    [[nodiscard]] double searchSeconds() const override { return searchSeconds_; }

private:
    struct Mark {
        std::uint32_t search = 0;
        std::uint8_t entries = 0;  // A bit for each axis across which it has been entered.
        Slopes slopes;             // Of the lines that can have come in.
    };

    bool select(const terracull::FrustumExtractor& frustum, const BoxTester& tester,
                std::vector<std::uint32_t>& visible) override {
        searchSeconds_ = 0.0;
        // With no point to start from, there is no search.
        if (frustum.towardViewer() != glm::dvec3(0.0) || survey_.cells.empty())
            return CpuFrustum::select(frustum, tester, visible);

        const Stopwatch watch;
        ++search_;
        const glm::dvec3 eye = frustum.eye() / double{kSectionSize};
        eye_ = glm::ivec3(glm::floor(eye)) - survey_.first;
        inSection_ = glm::fract(eye);
        start_ = glm::clamp(eye_, glm::ivec3(0), survey_.size - 1);
        if (seesThroughRock()) return CpuFrustum::select(frustum, tester, visible);
        seed();
        // Each step is one further from the eye, so every way into a section is known before it is left.
        for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
            for (const glm::ivec3& place : rings_[ring]) visit(tester, place, ring, visible);
            rings_[ring].clear();
        }
        searchSeconds_ = watch.seconds();
        return true;
    }

    /// Rock has no faces toward an eye that is inside it, or under or beside what is loaded, and so hides nothing.
    [[nodiscard]] bool seesThroughRock() const {
        if (eye_ != start_) return eye_.x != start_.x || eye_.z != start_.z || eye_.y < 0;
        const glm::ivec3 cell = glm::min(glm::ivec3(inSection_ * float{kSectionSize}), kSectionSize - 1);
        const SolidCells& solid = survey_.solids[survey_.cells[survey_.indexOf(eye_)].solid];
        return solid[cell.x + kSectionSize * (cell.y + kSectionSize * cell.z)];
    }

    /// An eye above the grid comes in through every section of its top.
    void seed() {
        if (eye_ == start_) return enter(start_, 0, {}, 0);
        glm::ivec3 place = start_;
        for (place.z = 0; place.z < survey_.size.z; ++place.z) {
            for (place.x = 0; place.x < survey_.size.x; ++place.x) {
                const glm::ivec3 steps = glm::abs(place - start_);
                enter(place, 1, {}, steps.x + steps.z);
            }
        }
    }

    [[nodiscard]] Reach reachOf(const glm::ivec3& place) const {
        const glm::vec3 low = glm::vec3(place - eye_) - inSection_;
        return {glm::max(glm::max(low, -low - 1.0F), 0.0F), glm::max(-low, low + 1.0F)};
    }

    void enter(const glm::ivec3& place, int axis, const Slopes& arriving, std::size_t ring) {
        const Slopes own = Slopes::through(reachOf(place));
        const Slopes slopes{glm::max(own.low, arriving.low), glm::min(own.high, arriving.high)};
        if (slopes.isEmpty()) return;
        Mark& mark = marks_[survey_.indexOf(place)];
        if (mark.search != search_) {
            mark = {search_, 0, slopes};
            rings_[ring].push_back(place);
        }
        mark.entries |= 1U << axis;
        mark.slopes = {glm::min(mark.slopes.low, slopes.low), glm::max(mark.slopes.high, slopes.high)};
    }

    /// The sides by which a line from the eye can leave, numbered as facings are.
    [[nodiscard]] unsigned exitsOf(const glm::ivec3& place, const Connectivity& connectivity, unsigned entries) const {
        const auto bitsOf = [](const glm::bvec3& axes) {
            return (axes.x ? 1U : 0U) | (axes.y ? 2U : 0U) | (axes.z ? 4U : 0U);
        };
        if (place == eye_) return kAllAxes << 3U | kAllAxes;
        const unsigned down = bitsOf(glm::lessThan(place, eye_));
        const unsigned level = bitsOf(glm::equal(place, eye_));
        // A line crosses from a side to the opposite one only along the axis on which it advances most.
        const glm::vec3 least = reachOf(place).least;
        const unsigned minor = bitsOf(glm::lessThan(least + 1e-4F, glm::vec3(std::max({least.x, least.y, least.z}))));

        unsigned sides = 0;
        // Along an axis on which the section is level with the eye, a line may run either way.
        for (unsigned either = level;; either = (either - 1) & level) {
            const unsigned heading = down | either;
            unsigned axes = 0;
            for (unsigned entry = 0; entry < 3; ++entry) {
                if ((entries >> entry & 1U) != 0) axes |= connectivity[heading][entry] & ~(minor & 1U << entry);
            }
            sides |= (axes & ~heading) | (axes & heading) << 3U;
            if (either == 0) return sides;
        }
    }

    void visit(const BoxTester& tester, const glm::ivec3& place, std::size_t ring,
               std::vector<std::uint32_t>& visible) {
        // The eye's neighbours may lie wholly before the near plane, and still lead on.
        const bool byEye = ring <= 3 && eye_ == start_;
        const bool inView = tester.touches((survey_.first + place) * kSectionSize, kCube);
        if (!inView && !byEye) return;
        const Survey::Cell& cell = survey_.cells[survey_.indexOf(place)];
        if (cell.mesh != Survey::kNoMesh && inView) visible.push_back(cell.mesh);

        const Mark& mark = marks_[survey_.indexOf(place)];
        for (unsigned sides = exitsOf(place, cell.connectivity, mark.entries); sides != 0; sides &= sides - 1) {
            const int side = std::countr_zero(sides);
            const int axis = side % 3;
            glm::ivec3 next = place;
            next[axis] += side < 3 ? 1 : -1;
            if (next[axis] >= 0 && next[axis] < survey_.size[axis]) enter(next, axis, mark.slopes, ring + 1);
        }
    }

    std::vector<Mark> marks_;
    std::vector<std::vector<glm::ivec3>> rings_;  // By steps from the start.
    std::uint32_t search_ = 0;
    glm::ivec3 eye_{0};
    glm::vec3 inSection_{0.0F};  // Where the eye is in its section, from 0 to 1.
    glm::ivec3 start_{0};
    double searchSeconds_ = 0.0;
};

}  // namespace

std::unique_ptr<Baseline> makeCpuGraph(const Survey& survey) {
    return std::make_unique<CpuGraph>(survey);
}

}  // namespace viewer
