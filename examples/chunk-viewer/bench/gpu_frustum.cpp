#include "bench/baselines.hpp"
#include "render/program.hpp"

namespace viewer {

std::string_view benchShader(std::string_view fileName);

namespace {

/// As in frustum.comp.
struct GpuRange {
    glm::ivec3 origin;
    std::uint32_t batch;
    glm::vec3 low;
    std::uint32_t baseInstance;
    glm::vec3 high;
    std::uint32_t firstCommand;
    terracull::Posts posts;
};
static_assert(sizeof(GpuRange) == 80);

constexpr std::size_t kWorkGroupSize = 64;

/// Translucent sections are drawn in whatever order they are found, which spares this baseline a sort.
class GpuFrustum final : public Baseline {
public:
    GpuFrustum(terracull::Terrain& terrain, const Survey& survey)
        : Baseline(terrain, survey),
          counted_(terrain.culler().driver().indirectCount),
          program_(makeProgram({.compute = "frustum.comp", .files = benchShader})),
          firstCommands_(terracull::kLayerCount * survey.pages + 1) {
        std::vector<GpuRange> ranges;
        for (const Survey::Mesh& mesh : survey.meshes) {
            for (std::uint32_t pass = 0; pass < terracull::kLayerCount; ++pass) {
                if ((mesh.passes >> pass & 1U) == 0) continue;
                const terracull::QuadRange& range = mesh.ranges[pass];
                const std::uint32_t batch = pass * survey.pages + range.page;
                ranges.push_back(
                    {mesh.origin, batch, range.bounds.min, range.baseInstance, range.bounds.max, 0, range.posts});
                firstCommands_[batch + 1] += kMostRuns;
            }
        }
        if (ranges.empty()) return;
        for (std::size_t i = 1; i < firstCommands_.size(); ++i) firstCommands_[i] += firstCommands_[i - 1];
        for (GpuRange& range : ranges) range.firstCommand = firstCommands_[range.batch];
        ranges_ = Buffer("baseline ranges", ranges.size() * sizeof(GpuRange));
        ranges_.write(std::span(ranges));
        commands_ = Buffer("baseline commands", firstCommands_.back() * sizeof(DrawCommand));
        counts_ = Buffer("baseline counts", firstCommands_.size() * sizeof(std::uint32_t));
    }

    void draw(terracull::Pass pass, terracull::Phase phase) override {
        if (phase == terracull::Phase::Early) return;
        for (std::uint32_t page = 0; page < survey_.pages; ++page) {
            const std::size_t batch = static_cast<std::size_t>(pass) * survey_.pages + page;
            const std::uint32_t first = firstCommands_[batch];
            if (first == firstCommands_[batch + 1]) continue;
            terrain_.drawCommands(view_, page,
                                  {commands_.name(), first * sizeof(DrawCommand), firstCommands_[batch + 1] - first,
                                   counted_ ? counts_.name() : 0, batch * sizeof(std::uint32_t)});
        }
    }

    /// Read back and summed here, so that the frame itself pays nothing for the figure.
    [[nodiscard]] std::uint64_t quadsSubmitted() override {
        std::uint64_t quads = 0;
        for (std::uint32_t page = 0; page < survey_.pages; ++page) {
            std::uint32_t count = 0;
            counts_.read(std::span(&count, 1), page * sizeof count);
            std::vector<DrawCommand> commands(count);
            commands_.read(std::span(commands), firstCommands_[page] * sizeof(DrawCommand));
            for (const DrawCommand& command : commands) quads += command.count / 6;
        }
        return quads;
    }

    [[nodiscard]] std::size_t gpuBytes() const override {
        return ranges_.sizeBytes() + commands_.sizeBytes() + counts_.sizeBytes();
    }

private:
    void cull(const terracull::FrustumExtractor& frustum) override {
        if (!ranges_) return;
        const bool parallel = frustum.towardViewer() != glm::dvec3(0.0);
        const glm::vec3 eye = parallel ? frustum.towardViewer() : frustum.eye() - glm::dvec3(frustum.anchor());
        glClearNamedBufferData(counts_.name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        if (!counted_) glClearNamedBufferData(commands_.name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        glUseProgram(program_.name());
        glUniform4fv(0, 6, &frustum.planes()[0].x);
        glUniform3iv(6, 1, &frustum.anchor().x);
        glUniform4f(7, eye.x, eye.y, eye.z, parallel ? 0.0F : 1.0F);
        const std::array<GLuint, 3> buffers{ranges_.name(), commands_.name(), counts_.name()};
        glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, buffers.size(), buffers.data());
        glDispatchCompute(
            static_cast<GLuint>((ranges_.sizeBytes() / sizeof(GpuRange) + kWorkGroupSize - 1) / kWorkGroupSize), 1, 1);
        glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }

    bool counted_;  // If not, every command is drawn, and the unused ones must be empty.
    Program program_;
    std::vector<std::uint32_t> firstCommands_;  // By batch: a pass in a page.
    Buffer ranges_;
    Buffer commands_;
    Buffer counts_;
};

}  // namespace

std::unique_ptr<Baseline> makeGpuFrustum(terracull::Terrain& terrain, const Survey& survey) {
    return std::make_unique<GpuFrustum>(terrain, survey);
}

}  // namespace viewer
