// Reduces a depth texture to the pyramid that the occlusion tests start from.
#pragma once

#include "cull/view_camera.hpp"
#include "cull/view_depth.hpp"
#include "gl/compute.hpp"

namespace terracull::detail {

/// One view's textures. Each is made when first needed.
struct Pyramid {
    /// Makes the levels for viewports up to this size. Throws LimitExceeded or OutOfMemory.
    void fit(const Device& gl, const glm::ivec2& size);
    [[nodiscard]] std::size_t bytes() const { return levels.bytes() + resolved.bytes(); }

    Texture levels;
    Texture resolved;  ///< A plain copy of depth that is layered or multisampled.
};

class PyramidBuilder {
public:
    /// Throws ShaderFailed.
    explicit PyramidBuilder(const Device& gl);

    /// Makes what build() will need for viewports up to `size`. Throws LimitExceeded, OutOfMemory or ShaderFailed.
    void prepare(const DepthInput& depth, const glm::ivec2& size, Pyramid& pyramid) const;
    /// Leaves the depth and the pyramid where the culling shaders read them. The view's block must be bound.
    void build(Compute& compute, const DepthInput& depth, const ViewCamera& camera, const Pyramid& pyramid) const;
    /// The same, for a plain texture that no draw has written.
    void reduce(Compute& compute, GlName depth, const ViewCamera& camera, const Pyramid& pyramid) const;

private:
    void resolve(Compute& compute, const DepthInput& depth, const Viewport& viewport, const Texture& target) const;

    const Device& gl_;
    Program base_;
    Program top_;
    std::array<Program, 3> resolvers_;
};

}  // namespace terracull::detail
