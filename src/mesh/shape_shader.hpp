// The light and tint at the corners of shapes.
#pragma once

#include "mesh/corner_shader.hpp"
#include "mesh/face_merger.hpp"

namespace terracull::detail {

class ShapeShader {
public:
    explicit ShapeShader(CornerShader& shader) : shader_(shader) {}

    /// The high half of a shape's data. It is quickest when given the cells in order.
    std::uint32_t operator()(Owner owner, const Material& material, const Shape& shape);

private:
    CornerShader& shader_;
    int word_ = -1;
    std::uint64_t lightVaries_ = 0;  ///< For the cells of `word_`.
    int index_ = -1;
    std::array<std::optional<CellCorners>, kFacingCount> lightByFacing_;  ///< For the cell at `index_`.
    std::optional<CellCorners> tint_;
};

}  // namespace terracull::detail
