// The stages that follow the section stage for a store's passes: clusters, faces, the order of translucent faces, and
// the joining of what is left into a few draws. A store's StoreView::cull() hands each step on to run().
#pragma once

#include "refine/face_lists.hpp"

namespace terracull::detail {

/// A file of shaders/refine, with its includes pasted in. The build generates this function.
std::string_view refineShader(std::string_view path);

/// A store's own shaders.
struct FaceShaders {
    /// Made of face_stage.glsl. Its storage blocks are Faces, which is a page, Listed, and `table`.
    std::string_view cullFaces;
    /// Made of order_stage.glsl. Its storage blocks are Faces and Ordered.
    std::string_view orderFaces;
    /// Anything else that the test of a face reads.
    std::string_view tableBlock;
    const Buffer& table;
};

class FaceStages {
public:
    /// Throws ShaderFailed.
    FaceStages(const Device& gl, const FaceStoreDesc& store, const FaceShaders& shaders);

    void run(StoreStep step, Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;

private:
    void orderFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists) const;
    void cullClusters(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;
    void cullFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;
    void joinDraws(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;

    FaceStoreDesc store_;
    FaceShaders shaders_;
    Program order_;
    ByPhase<Program> clusters_;
    ByPhase<Program> faces_;
    Program join_;
};

}  // namespace terracull::detail
