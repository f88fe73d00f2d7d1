#pragma once

#include "gl/saved_state.hpp"

#include <optional>

namespace terracull::detail {

enum class IndexType : GLenum { Unindexed = GL_NONE, Short = GL_UNSIGNED_SHORT, Int = GL_UNSIGNED_INT };

/// Whether the driver is given a count. If not, every command that there is room for is drawn, so the unused ones
/// must be empty.
inline bool drawsWithCount(const Driver& driver, IndexType type) {
    return !(type == IndexType::Unindexed ? driver.padUnindexedDraws : driver.padIndexedDraws);
}

/// Issues multi-draws of triangles, and puts the host's indirect bindings back afterwards.
class IndirectDraw {
public:
    IndirectDraw(const Device& gl, IndexType type);

    /// Throws UnsupportedContext for a count buffer that the driver has no function for.
    void operator()(const IndirectCommands& commands) const { (*this)(commands, type_); }
    void operator()(const IndirectCommands& commands, IndexType indexType) const;

private:
    const Device& gl_;
    IndexType type_;
    SavedBuffer commands_;
    std::optional<SavedBuffer> count_;
};

}  // namespace terracull::detail
