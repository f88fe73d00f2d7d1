// The block table and its textures, as the shaders read them.
#pragma once

#include "render/gl_objects.hpp"
#include "world/block_table.hpp"

namespace viewer {

class BlockLooks {
public:
    explicit BlockLooks(const BlockTable& blocks);

    /// Uploads the blocks that the table has gained, and binds everything.
    void bind();

private:
    const BlockTable& blocks_;
    std::size_t uploaded_ = 0;
    Buffer looks_;
    Texture patterns_;
    Texture noise_;
};

}  // namespace viewer
