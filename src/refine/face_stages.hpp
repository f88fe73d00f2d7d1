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

    /// `cullFaces` is made of face_stage.glsl. Its storage blocks are Faces, which is a page, and at most Listed,
    /// Commands and one of the store's own. Throws ShaderFailed.
    FaceStages(const Device& gl, const FacePages& pages, std::string_view cullFaces, const std::string& defines = {});

    void cullClusters(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;
    void cullFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase,
                   const std::function<OwnInputs(std::size_t workIndex)>& ownInputs) const;

private:
    const FacePages& pages_;
    ByPhase<Program> clusters_;
    ByPhase<Program> faces_;
};

}  // namespace terracull::detail
