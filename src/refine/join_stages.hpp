// The stages of a store whose vertex shader fetches faces itself: the order of translucent faces, and the joining of
// what the other stages leave into a few draws.
#pragma once

#include "refine/face_lists.hpp"

namespace terracull::detail {

class JoinStages {
public:
    /// `orderFaces` is made of order_stage.glsl. Its storage blocks are Faces and Ordered. Throws ShaderFailed.
    JoinStages(const Device& gl, const FaceStoreDesc& store, std::string_view orderFaces);

    /// Compiles what the frame will need. Throws ShaderFailed.
    void prepare(const ViewFrame& frame) const;
    void orderFaces(Compute& compute, const ViewFrame& frame, const FaceLists& lists) const;
    void joinDraws(Compute& compute, const ViewFrame& frame, const FaceLists& lists, std::size_t phase) const;

private:
    FaceStoreDesc store_;
    Program order_;
    Program join_;
};

}  // namespace terracull::detail
