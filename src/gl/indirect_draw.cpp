#include "gl/indirect_draw.hpp"

#include "common/fail.hpp"
#include "gl/object.hpp"

namespace terracull::detail {

IndirectDraw::IndirectDraw(const Device& gl, IndexType type)
    : gl_(gl), type_(type), commands_(gl, GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING) {
    if (gl.driver.hasParameterBuffer) count_.emplace(gl, GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING);
}

void IndirectDraw::operator()(const IndirectCommands& commands, IndexType indexType) const {
    if (commands.maxCount == 0) return;
    constexpr GLsizei kStride = 5 * sizeof(GLuint);
    const bool indexed = indexType != IndexType::Unindexed;
    const auto type = static_cast<GLenum>(indexType);
    const void* offset = asPointer(commands.offsetBytes);
    const auto most = static_cast<GLsizei>(commands.maxCount);
    const auto count = static_cast<GLintptr>(commands.countOffsetBytes);
    gl_.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer);
    // Mesa takes a count from whatever is bound here, even in a draw that has none.
    if (count_) gl_.BindBuffer(GL_PARAMETER_BUFFER, commands.countBuffer);

    if (commands.countBuffer == 0) {
        indexed ? gl_.MultiDrawElementsIndirect(GL_TRIANGLES, type, offset, most, kStride)
                : gl_.MultiDrawArraysIndirect(GL_TRIANGLES, offset, most, kStride);
    } else if (indexed && gl_.MultiDrawElementsIndirectCount != nullptr) {
        gl_.MultiDrawElementsIndirectCount(GL_TRIANGLES, type, offset, count, most, kStride);
    } else if (!indexed && gl_.MultiDrawArraysIndirectCount != nullptr) {
        gl_.MultiDrawArraysIndirectCount(GL_TRIANGLES, offset, count, most, kStride);
    } else {
        fail(ErrorCode::UnsupportedContext, gl_.driver.renderer, " cannot draw with a count buffer");
    }
}

}  // namespace terracull::detail
