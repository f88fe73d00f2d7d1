// Finds the faces of a chunk that have the corners of an earlier one, and point the same way.
#pragma once

#include "mesh_store/face_set.hpp"

namespace terracull::detail {

class OverlayFinder {
public:
    /// For at most so many faces.
    explicit OverlayFinder(std::size_t faces);

    /// Call it for each opaque pass, from the lowest up. Faces are told apart by a hash alone: one that is taken for an
    /// overlay by mistake is merely drawn late.
    void mark(FaceSet& set, Pass pass);

private:
    /// An open-addressed set. Each is a hash above the pass of the first face that had it; 0 is free.
    std::vector<std::uint32_t> seen_;
};

}  // namespace terracull::detail
