#include "cull/multi_draw_batch.hpp"

#include "common/fail.hpp"
#include "gl/vertex_inputs.hpp"

namespace terracull::detail {

bool MultiDrawBatch::hasDraws(Phase phase, std::uint32_t part) const {
    const std::size_t last = phase == Phase::Early ? kEarly : kLate;
    view_.requireCulled(last, "a draw");
    const Store* store = pass_.traits().store;
    return view_.frame.plan.of(pass_.index()).active[last] &&
           (store == nullptr || view_.viewOf(*store).hasPart(view_.frame, pass_.index(), part));
}

void MultiDrawBatch::draw(Phase phase, std::uint32_t part, const ViewCamera* seenFrom) const {
    if (!hasDraws(phase, part)) return;
    const ViewFrame& frame = view_.frame;
    const Pass pass = pass_.index();
    const Store* store = pass_.traits().store;

    ErrorWatch errors(frame.gl);
    if (store != nullptr) {
        if (phase != Phase::Late) view_.noteEarlyDraw();
        view_.viewOf(*store).draw(frame, pass, phase, part, seenFrom != nullptr ? *seenFrom : frame.camera);
    } else {
        const IndirectDraw issue(frame.gl, indexTypeOf(pass_.desc()));
        const BoundDrawData drawData(frame.gl, pass_.desc().drawData, frame.buffers.drawData);
        forEachPhase(phase, [&](std::size_t each) { issue(frame.commands(pass, each, part)); });
    }
    errors.checkDraws();
}

IndirectCommands MultiDrawBatch::commands(Phase phase, std::uint32_t part) const {
    if (phase == Phase::Both) fail(ErrorCode::InvalidArgument, "each phase has commands of its own; name one");
    const std::size_t index = phase == Phase::Early ? kEarly : kLate;
    view_.requireCulled(index, "commands()");
    pass_.requireHost();
    return view_.frame.commands(pass_.index(), index, part);
}

}  // namespace terracull::detail
