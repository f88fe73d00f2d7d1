#pragma once

#include "cull/view_state.hpp"

namespace terracull::detail {

/// What the section stage wrote for one buffer or region of a pass. The phase must have been culled.
IndirectCommands commandsOf(const ViewState& view, const PassData& pass, std::size_t phase, std::uint32_t part);

/// Issues multi-draws, and puts the host's indirect bindings back afterwards.
class IndirectDraw {
public:
    /// `indexType` is GL_NONE for arrays.
    IndirectDraw(const Device& gl, GLenum indexType)
        : gl_(gl),
          indexType_(indexType),
          commands_(gl, GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING),
          count_(gl, GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING) {}

    void operator()(const IndirectCommands& commands) const;

private:
    const Device& gl_;
    GLenum indexType_;
    SavedBuffer commands_;
    SavedBuffer count_;
};

}  // namespace terracull::detail
