// Asks GL about the depth that a host names.
#pragma once

#include "gl/texture.hpp"

namespace terracull::detail {

struct HostDepth {
    glm::ivec2 size{0};  ///< INT32_MAX for the window, whose size GL does not tell.
    int samples = 1;
    int bits = 0;
    bool isFloat = false;

    // Of a texture.
    TextureKind kind = TextureKind::Plain;
    int layers = 1;

    // Of a framebuffer.
    bool formatHasStencil = false;
    bool stencilIsAttached = false;
};

/// Both throw UnusableDepth.
HostDepth inspectDepthTexture(const Device& gl, GlName texture);
HostDepth inspectFramebufferDepth(const Device& gl, GlName framebuffer);

}  // namespace terracull::detail
