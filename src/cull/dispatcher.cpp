#include "cull/dispatcher.hpp"

#include "cull/core.hpp"

namespace terracull::detail {

Dispatcher::Dispatcher(const ViewState& view) : gl_(view.core.gl), view_(view) {
    gl_.BindBufferRange(GL_UNIFORM_BUFFER, TC_UNIFORM_VIEW, view.uniforms.name(), 0, sizeof(layout::TcView));
    gl_.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, view.control.name());
    static_assert(TC_STORAGE_CONTROL == TC_STORAGE_RECORDS + 1);
    bindStorage(TC_STORAGE_RECORDS, {view.core.sections.records().name(), view.control.name()});
}

void Dispatcher::bindBlocks(std::uint32_t index) const {
    gl_.BindBufferRange(GL_UNIFORM_BUFFER, TC_UNIFORM_FRUSTUM, view_.uniforms.name(),
                        static_cast<GLintptr>(view_.frustumOffset(index)), sizeof(layout::Frustum));
    gl_.BindBufferRange(GL_UNIFORM_BUFFER, TC_UNIFORM_PASS, view_.uniforms.name(),
                        static_cast<GLintptr>(view_.passBlockOffset(index)), sizeof(layout::PassBlock));
}

void Dispatcher::bindPass(const PassData& pass, std::size_t phase) const {
    bindBlocks(indexOf(pass.index()));
    bindStorage(TC_STORAGE_COMMANDS, {view_.of(pass).commands[phase].name()});
}

void Dispatcher::bindStorage(GLuint first, std::initializer_list<GLuint> buffers) const {
    gl_.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, first, static_cast<GLsizei>(buffers.size()), buffers.begin());
}

void Dispatcher::run(std::size_t threads) const {
    const std::size_t groups = roundUp(threads, layout::kWorkGroupSize) / layout::kWorkGroupSize;
    gl_.DispatchCompute(static_cast<GLuint>(std::min<std::size_t>(groups, gl_.info.maxWorkGroups)), 1, 1);
}

}  // namespace terracull::detail
