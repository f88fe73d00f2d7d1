// The block table and its textures, as the shaders read them.
#pragma once

#include "render/gl_objects.hpp"
#include "render/scenery.hpp"

namespace viewer {

class BlockLooks {
public:
    BlockLooks(const BlockTable& blocks, Scenery scenery);

    /// Uploads the blocks that the table has gained, and binds everything.
    void bind();

private:
    const BlockTable& blocks_;
    Scenery scenery_;
    std::size_t uploaded_ = 0;
    Buffer looks_;
    Texture patterns_;
    Texture noise_;
};

}  // namespace viewer
