#include "common/fail.hpp"
#include "cull/core.hpp"
#include "cull/indirect_draw.hpp"

namespace terracull {
namespace detail {
namespace {

constexpr GLsizei kDrawDataStride = 16;
constexpr GLuint kWordOffset = 12;

/// Points the host's chosen attributes and binding at the view's per-draw data meanwhile.
class BoundDrawData {
public:
    BoundDrawData(const Device& gl, const DrawDataSlots& slots, GLuint buffer) {
        if (slots.offsetAttribute >= 0) {
            offset_.emplace(gl, slots.offsetAttribute);
            gl.VertexAttribFormat(slots.offsetAttribute, 3, GL_FLOAT, GL_FALSE, 0);
            attach(gl, slots.offsetAttribute, buffer);
        }
        if (slots.wordAttribute >= 0) {
            word_.emplace(gl, slots.wordAttribute);
            gl.VertexAttribIFormat(slots.wordAttribute, 1, GL_UNSIGNED_INT, kWordOffset);
            attach(gl, slots.wordAttribute, buffer);
        }
        if (slots.storageBinding >= 0) {
            storage_.emplace(gl, GL_SHADER_STORAGE_BUFFER, slots.storageBinding, 1);
            gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slots.storageBinding, buffer);
        }
    }

private:
    static void attach(const Device& gl, GLuint index, GLuint buffer) {
        gl.VertexAttribBinding(index, index);
        gl.BindVertexBuffer(index, buffer, 0, kDrawDataStride);
        gl.VertexBindingDivisor(index, 1);
        gl.EnableVertexAttribArray(index);
    }

    std::optional<SavedAttribute> offset_;
    std::optional<SavedAttribute> word_;
    std::optional<SavedBufferRanges> storage_;
};

}  // namespace

IndirectCommands commandsOf(const ViewState& view, const PassData& pass, std::size_t phase, std::uint32_t part) {
    const PassView& plan = view.of(pass);
    if (!view.isActive(pass, phase)) return {};
    CommandRange range;
    if (pass.keepsOrder()) {
        range = plan.regions.find(part).value_or(CommandRange{});
    } else if (part < plan.batches.size()) {
        range = plan.batches[part][phase];
    }
    if (range.count == 0) return {};

    IndirectCommands commands{plan.commands[phase].name(), range.first * sizeof(layout::Command), range.count};
    if (!pass.keepsOrder() && view.core.gl.info.indirectCount) {
        const std::size_t appended =
            offsetof(layout::Batch, commands) + phase * sizeof(layout::Counter) + offsetof(layout::Counter, count);
        const std::size_t toDraw = offsetof(layout::Batch, drawCount) + phase * sizeof(std::uint32_t);
        commands.countBuffer = view.control.name();
        commands.countOffsetBytes =
            batchOffset(plan.firstBatch + part) + (pass.sortsOnGpu() || view.refines(pass) ? toDraw : appended);
    }
    return commands;
}

void IndirectDraw::operator()(const IndirectCommands& commands) const {
    if (commands.maxCount == 0) return;
    constexpr GLsizei kStride = sizeof(layout::Command);
    const void* offset = asPointer(commands.offsetBytes);
    const auto most = static_cast<GLsizei>(commands.maxCount);
    const auto count = static_cast<GLintptr>(commands.countOffsetBytes);
    gl_.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer);
    // Mesa takes a count from whatever is bound here, even in a draw that has none.
    gl_.BindBuffer(GL_PARAMETER_BUFFER, commands.countBuffer);
    if (commands.countBuffer == 0) {
        indexType_ == GL_NONE ? gl_.MultiDrawArraysIndirect(GL_TRIANGLES, offset, most, kStride)
                              : gl_.MultiDrawElementsIndirect(GL_TRIANGLES, indexType_, offset, most, kStride);
    } else {
        indexType_ == GL_NONE
            ? gl_.MultiDrawArraysIndirectCount(GL_TRIANGLES, offset, count, most, kStride)
            : gl_.MultiDrawElementsIndirectCount(GL_TRIANGLES, indexType_, offset, count, most, kStride);
    }
}

}  // namespace detail

void MultiDrawBatch::draw(Phase phase, std::uint32_t part) const {
    using namespace detail;
    const ViewState& view = ViewAccess::stateOf(view_);
    const PassData& pass = view.core.passes.at(pass_);
    const PassDesc& desc = pass.desc();
    pass.requireHost();
    view.requireCulled(phase == Phase::Early ? kEarly : kLate, "a draw");
    if (view.of(pass).commandCount[kLate] == 0) return;

    const BoundDrawData drawData(view.core.gl, desc.drawData, view.draws.name());
    const GLenum indexType = desc.indexBits == 16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const IndirectDraw draw(view.core.gl, desc.indexing == Indexing::None ? GL_NONE : indexType);
    forEachPhase(phase, [&](std::size_t each) { draw(commandsOf(view, pass, each, part)); });
}

IndirectCommands MultiDrawBatch::commands(Phase phase, std::uint32_t part) const {
    using namespace detail;
    const ViewState& view = ViewAccess::stateOf(view_);
    if (phase == Phase::Both) fail(ErrorCode::InvalidArgument, "each phase has commands of its own; name one");
    const std::size_t index = phase == Phase::Early ? kEarly : kLate;
    view.requireCulled(index, "commands()");
    const PassData& pass = view.core.passes.at(pass_);
    pass.requireHost();
    return commandsOf(view, pass, index, part);
}

std::uint32_t MultiDrawBatch::largestElementCount() const {
    return detail::ViewAccess::stateOf(view_).core.passes.at(pass_).largestElementCount();
}

}  // namespace terracull
