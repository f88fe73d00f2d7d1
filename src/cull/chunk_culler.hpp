// The compute stages from groups to commands or spans. Each only dispatches; the barriers are the frame's.
#pragma once

#include "cull/view_frame.hpp"

namespace terracull::detail {

/// A shader's two variants, by phase. Throws ShaderFailed.
[[nodiscard]] ByPhase<Program> compilePhases(const Device& gl, std::string_view source,
                                             const ByPhase<std::string>& defines = {});

class ChunkCuller {
public:
    /// Throws ShaderFailed.
    explicit ChunkCuller(const Device& gl);

    /// Compiles what the late phase will need, which cannot be tried again once it has begun. Throws ShaderFailed.
    void prepareLate(const ViewFrame& frame) const;
    void cullGroups(Compute& compute, const ViewFrame& frame) const;
    void cullBoxes(Compute& compute, const ViewFrame& frame) const;
    /// Also writes the per-draw data of a host's passes that want it.
    void cullSections(Compute& compute, const ViewFrame& frame, std::size_t phase) const;
    /// One of FramePlan::kMostSortRounds, for each sorted pass that needs so many.
    void sortSections(Compute& compute, const ViewFrame& frame, std::uint32_t round) const;

    /// Runs a shader of entries.glsl, with a thread for each entry that the pass offers.
    static void runOnEntries(Compute& compute, const Program& program, const ViewFrame& frame, const PassPlan& plan,
                             std::size_t phase);

private:
    Program groups_;
    Program boxes_;
    Program drawData_;
    ByPhase<Program> sections_;
    Program mergeSpans_;
    Program mergeToCommands_;
};

}  // namespace terracull::detail
