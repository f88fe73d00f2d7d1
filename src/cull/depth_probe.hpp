#pragma once

#include "cull/pyramid_builder.hpp"

#include <string>

namespace terracull::detail {

/// Puts known depths through all that a frame does to read them: from a texture that is attached to the bound
/// framebuffer and has just been written through it, by the same barrier, sampler and shaders, into a pyramid. It waits
/// for the GPU. Returns what went wrong, if anything. Throws ShaderFailed, OutOfMemory or GlFailed.
[[nodiscard]] std::string probeDepth(const Device& gl, StagingRing& ring, const ComputeDefaults& defaults,
                                     PyramidBuilder& builder);

}  // namespace terracull::detail
