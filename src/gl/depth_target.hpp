// Depth textures of the library's own.
#pragma once

#include "gl/host_depth.hpp"
#include "gl/saved_state.hpp"

#include <terracull/camera.hpp>

#include <optional>

namespace terracull::detail {

/// A depth texture and the framebuffer that it is attached to.
class DepthTarget {
public:
    /// Throws LimitExceeded, OutOfMemory or GlFailed.
    void fit(const Device& gl, const TextureDesc& desc, const char* label, bool attachStencil = false);
    void clear(const Device& gl, float depth) const;
    /// For the probe: writes one pixel as a draw would, through the framebuffer, and leaves that bound in `binding`.
    void drawPixel(const Device& gl, const glm::ivec2& pixel, float depth, std::optional<DrawingInto>& binding) const;

    [[nodiscard]] const Texture& texture() const { return texture_; }
    [[nodiscard]] GlName framebuffer() const { return framebuffer_.name(); }

private:
    Texture texture_;
    Framebuffer framebuffer_;
    bool attached_ = false;
    bool stencilAttached_ = false;
};

/// A copy of a framebuffer's depth, which shaders cannot read where it is.
class DepthCopy {
public:
    /// The copy is of `size`, which must hold the viewport. `farthest` is the depth that hides nothing. Throws
    /// UnusableDepth if the driver refuses the copy, LimitExceeded or OutOfMemory.
    void take(const Device& gl, GlName framebuffer, const HostDepth& depth, const Viewport& viewport,
              const glm::ivec2& size, float farthest);

    [[nodiscard]] const Texture& texture() const { return target_.texture(); }

private:
    struct Source {
        TextureDesc desc;
        bool stencilIsAttached;

        friend bool operator==(const Source&, const Source&) = default;
    };

    void blit(const Device& gl, GlName framebuffer, const Viewport& viewport) const;

    DepthTarget target_;
    std::optional<Source> accepted_;  // What the driver has been seen to copy into the target as it is.
};

}  // namespace terracull::detail
