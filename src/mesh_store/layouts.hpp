// The layouts that MeshStore shares with its shaders, compiled from the same files.
#pragma once

#include "refine/layouts.hpp"

#include <string_view>

namespace terracull::layout {

#include "mesh_store/mesh_layout.glsl"

static_assert((kOverlaysLowerPass & ~kStoreBits) == 0 && kProxyTriangle == tcUnassigned);

}  // namespace terracull::layout

namespace terracull::detail {

/// A file of shaders/mesh_store, with its includes pasted in. The build generates this function.
std::string_view meshStoreShader(std::string_view path);

}  // namespace terracull::detail
