// What all views of a MeshStore share: the shaders for its format, and the indices that draw a section whole.
#pragma once

#include "mesh_store/vertex_format.hpp"
#include "refine/face_stages.hpp"

namespace terracull::detail {

class MeshPrograms {
public:
    /// Throws ShaderFailed.
    MeshPrograms(const Device& gl, const FacePages& pages, const VertexFormat& vertexFormat, const MeshStoreDesc& desc);

    /// Makes the pattern long enough for a section of so many faces. Throws OutOfMemory.
    void cover(std::size_t faces);

    const VertexFormat& format;
    const std::vector<Pass> opaquePasses;
    const FaceStoreDesc faceStore;
    const bool hasDrawData;
    const FaceStages stages;
    const Program planEarly;
    const Program listIndices;
    const Program orderFaces;
    Buffer pattern;  ///< Empty under own indices.

private:
    const Device& gl_;
};

}  // namespace terracull::detail
