// Finds out by trying what a driver's name does not tell.
#pragma once

#include "gl/device.hpp"

namespace terracull::detail {

/// Sets the workarounds for texture targets and sub-pixel bits. It may wait for the GPU.
/// Throws ShaderFailed or OutOfMemory.
void probeDriver(Device& gl);

}  // namespace terracull::detail
