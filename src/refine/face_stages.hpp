// The cluster and face stages, which follow the section stage for a store's unsorted passes.
#pragma once

#include "refine/face_lists.hpp"

namespace terracull::detail {

/// A file of shaders/refine, with its includes pasted in. The build generates this function.
std::string_view refineShader(std::string_view path);

class FaceStages {
public:
    /// What a store adds to its face stage, for one item of FaceLists::work().
    struct OwnInputs {
        Compute::Storage block;
        BufferRange commands = {};
        std::uint32_t firstListCommand = 0;
    };

    using InputsOf = std::function<OwnInputs(std::size_t workIndex)>;

    /// `cullFaces` is made of face_stage.glsl, and `guessFaces` of guess_faces.glsl. Their storage blocks are Faces,
    /// which is a page, and at most Counters, Listed, Commands and one of the store's own.
    FaceStages(const Device& gl, const FacePages& pages, std::string_view cullFaces, std::string_view guessFaces,
               const ByPhase<std::string>& defines = {}, const std::string& guessDefines = {});

    /// Compiles what every frame runs. A store that has an early cluster stage of its own names it. Throws
    /// ShaderFailed.
    void prepare(const Program* earlyClusters = nullptr) const;
    void prepareToGuess() const;
    void cullClusters(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;
    void cullFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase,
                   const InputsOf& ownInputs) const;
    void guess(GuessStep step, Compute& compute, const ViewFrame& frame, const FaceLists& lists,
               const InputsOf& ownInputs) const;

private:
    void runOnSpans(Compute& compute, const Program& program, const ViewFrame& frame, const FaceLists& lists,
                    std::size_t phase) const;
    void runOnJobs(Compute& compute, const Program& program, const ViewFrame& frame, const FaceLists& lists,
                   std::size_t phase, const InputsOf& ownInputs) const;

    const FacePages& pages_;
    ByPhase<Program> clusters_;
    ByPhase<Program> faces_;
    Program guessClusters_;
    Program drawGuess_;
    Program markGuess_;
};

}  // namespace terracull::detail
