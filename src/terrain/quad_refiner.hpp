// The stages after the section stage: clusters, quads, and the order of translucent quads.
#pragma once

#include "terrain/section_store.hpp"

namespace terracull::detail {

/// What the stages keep for one view.
struct QuadLists final : RefinerState {
    struct ForPass {
        explicit ForPass(const Device& gl);
        [[nodiscard]] std::uint32_t commandsPerPhase() const { return quadCapacity / layout::kQuadsPerListCommand + 1; }

        Buffer jobs;
        Buffer quads;  ///< The early phase's, then the late one's.
        Buffer commands;
        std::uint32_t jobCapacity = 0;
        std::uint32_t quadCapacity = 0;
    };

    explicit QuadLists(const Device& gl) : passes{ForPass(gl), ForPass(gl)}, ordered(gl, "terracull sorted quads") {}
    void addMemory(ViewMemory& memory) const override;

    static const QuadLists& of(const ViewState& view) { return static_cast<const QuadLists&>(*view.refinerState); }

    std::array<ForPass, 2> passes;  ///< Primary and second.
    std::vector<Buffer> history;    ///< By page.
    Buffer ordered;
};

class QuadRefiner final : public Refiner {
public:
    /// Throws ShaderFailed.
    QuadRefiner(const Device& gl, const SectionStore& sections, const Buffer& shapes);

    void fit(ViewState& view, const PassData& pass) override;
    void refine(const Dispatcher& dispatcher, ViewState& view, std::size_t phase) override;

private:
    enum class Stage { Clusters, Quads };

    void runStage(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase, Stage stage) const;
    void closeLists(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const;
    void orderTranslucent(const Dispatcher& dispatcher, const ViewState& view) const;

    const Device& gl_;
    const SectionStore& sections_;
    const Buffer& shapes_;
    std::array<Program, 2> clusters_;
    std::array<Program, 2> quads_;
    Program close_;
    Program order_;
};

}  // namespace terracull::detail
