// What the shaders of a whole frame read, and how it stays bound.
//
// Culling borrows uniform bindings 0 to 2, storage bindings 0 to 7 and texture units 0 and 1. Under
// CullerDesc::restoreState = false it leaves them empty, and a driver need have no other storage bindings to keep to.
// So a frame culls through these two functions, which bind its inputs again.
#pragma once

#include "render/block_looks.hpp"
#include "render/light_lists.hpp"
#include "render/shader_constants.hpp"
#include "render/strategy.hpp"

namespace viewer {

struct FrameInputs {
    const Buffer& frameBlock;
    BlockLooks& looks;
    const LightLists& lights;

    void cullEarly(Strategy& strategy, const terracull::Camera& camera, const terracull::View* leader = nullptr) const {
        leader != nullptr ? strategy.cullEarlyFollowing(camera, *leader) : strategy.cullEarly(camera);
        bind();
    }
    void cullLate(Strategy& strategy, const terracull::DepthSource& depth) const {
        strategy.cullLate(depth);
        bind();
    }

private:
    void bind() const {
        glBindBufferBase(GL_UNIFORM_BUFFER, glsl::kFrameBinding, frameBlock.name());
        looks.bind();
        lights.bind();
    }
};

}  // namespace viewer
