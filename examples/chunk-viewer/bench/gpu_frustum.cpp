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
    std::uint32_t firstCommand;
    glm::vec4 high;
    terracull::Posts posts;
};
static_assert(sizeof(GpuRange) == 80);

constexpr std::size_t kWorkGroupSize = 64;

/// Translucent sections are drawn in whatever order they are found, which spares this baseline a sort.
class GpuFrustum final : public Baseline {
public:
    GpuFrustum(const Survey& survey, bool counted)
        : Baseline(survey),
          counted_(counted),
          program_(makeProgram({.compute = "frustum.comp", .files = benchShader})),
          firstCommands_(survey.batches.size() + 1) {
        if (survey.ranges.empty()) return;
        for (const Survey::Range& range : survey.ranges) firstCommands_[range.batch + 1] += kMostRuns;
        for (std::size_t i = 1; i < firstCommands_.size(); ++i) firstCommands_[i] += firstCommands_[i - 1];
        std::vector<GpuRange> ranges;
        for (const Survey::Mesh& mesh : survey.meshes) {
            for (const auto& [bounds, posts, batch] : survey.rangesOf(mesh))
                ranges.push_back({mesh.origin, batch, bounds.min, firstCommands_[batch], {bounds.max, 0.0F}, posts});
        }
        ranges_ = Buffer("baseline ranges", ranges.size() * sizeof(GpuRange));
        ranges_.write(std::span(ranges));
        commands_ = Buffer("baseline commands", firstCommands_.back() * sizeof(DrawCommand));
        counts_ = Buffer("baseline counts", survey.batches.size() * sizeof(std::uint32_t));
    }

    /// Read back and summed here, so that the frame itself pays nothing for the figure.
    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass pass) override {
        std::uint64_t quads = 0;
        for (std::size_t batch = 0; batch < survey_.batches.size(); ++batch) {
            if (drawnWith(survey_.batches[batch].pass) != pass) continue;
            std::uint32_t count = 0;
            counts_.read(std::span(&count, 1), batch * sizeof count);
            std::vector<DrawCommand> commands(count);
            commands_.read(std::span(commands), firstCommands_[batch] * sizeof(DrawCommand));
            quads += quadsIn(commands);
        }
        return quads;
    }

    [[nodiscard]] terracull::ViewMemory memory() override {
        return {.tableBytes = ranges_.sizeBytes() + commands_.sizeBytes() + counts_.sizeBytes()};
    }

private:
    void beginFrame(const terracull::Camera& camera) override {
        if (!ranges_) return;
        const terracull::FrustumExtractor frustum(camera);
        const bool parallel = frustum.towardViewer() != glm::dvec3(0.0);
        const glm::vec3 eye = parallel ? frustum.towardViewer() : frustum.eye() - glm::dvec3(frustum.anchor());
        glClearNamedBufferData(counts_.name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        if (!counted_) glClearNamedBufferData(commands_.name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        glUseProgram(program_.name());
        glUniform4fv(0, 6, &frustum.planes()[0].x);
        glUniform3iv(6, 1, &frustum.anchor().x);
        glUniform4f(7, eye.x, eye.y, eye.z, parallel ? 0.0F : 1.0F);
        glUniform1f(8, rangeBlocks_);
        const std::array<GLuint, 3> buffers{ranges_.name(), commands_.name(), counts_.name()};
        glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, buffers.size(), buffers.data());
        glDispatchCompute(static_cast<GLuint>((survey_.ranges.size() + kWorkGroupSize - 1) / kWorkGroupSize), 1, 1);
        glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }

    void drawPass(terracull::Pass pass, terracull::Phase phase) override {
        if (phase == terracull::Phase::Early) return;
        const auto drawCounted = glMultiDrawElementsIndirectCount != nullptr ? glMultiDrawElementsIndirectCount
                                                                             : glMultiDrawElementsIndirectCountARB;
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
        if (counted_) glBindBuffer(GL_PARAMETER_BUFFER, counts_.name());
        for (std::size_t batch = 0; batch < survey_.batches.size(); ++batch) {
            if (survey_.batches[batch].pass != pass) continue;
            useVertices(survey_.batches[batch].vertices);
            const void* first = commandOffset(firstCommands_[batch]);
            const auto most = static_cast<GLsizei>(firstCommands_[batch + 1] - firstCommands_[batch]);
            if (counted_) {
                drawCounted(GL_TRIANGLES, GL_UNSIGNED_INT, first, static_cast<GLintptr>(batch * sizeof(GLuint)), most,
                            0);
            } else {
                glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, first, most, 0);
            }
        }
        // Mesa 22 takes the count of any later multi-draw from a buffer that is left there.
        if (counted_) glBindBuffer(GL_PARAMETER_BUFFER, 0);
    }

    bool counted_;  // If not, every command is drawn, and the unused ones must be empty.
    Program program_;
    std::vector<std::uint32_t> firstCommands_;  // By batch.
    Buffer ranges_;
    Buffer commands_;
    Buffer counts_;
};

}  // namespace

std::unique_ptr<Baseline> makeGpuFrustum(const Survey& survey, bool counted) {
    return std::make_unique<GpuFrustum>(survey, counted);
}

}  // namespace viewer
