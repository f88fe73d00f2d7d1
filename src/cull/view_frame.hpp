// All that a stage may read of a view, a store's stages included.
#pragma once

#include "cull/pass_uniforms.hpp"
#include "cull/view_boxes.hpp"
#include "cull/view_buffers.hpp"
#include "cull/view_history.hpp"
#include "cull/viewport_room.hpp"
#include "gl/indirect_draw.hpp"

namespace terracull::detail {

[[nodiscard]] IndexType indexTypeOf(const PassDesc& desc);

struct ViewFrame {
    /// Throws OutOfMemory.
    ViewFrame(const Device& device, StagingRing& ring, const SectionTables& sectionTables);

    /// What the culler has written for one buffer or region of a pass that ends in commands.
    [[nodiscard]] IndirectCommands commands(Pass pass, std::size_t phase, std::uint32_t part) const;
    /// The room for the spans of one buffer of a pass that is refined or reported.
    [[nodiscard]] BufferRange spans(Pass pass, std::size_t phase, std::uint32_t buffer) const;
    /// A store's sorted pass, as the section stage left it and as the sort does.
    [[nodiscard]] const Buffer& unsortedSpans(Pass pass) const { return buffers.of(pass).spansToSort[0]; }
    [[nodiscard]] const Buffer& sortedSpans(Pass pass) const {
        return buffers.of(pass).spansToSort[plan.of(pass).sortRounds % 2];
    }

    const Device& gl;
    const SectionTables& tables;
    ViewCamera camera;
    ViewportRoom room;
    FramePlan plan;
    PassUniforms uniforms;
    ViewBuffers buffers;
    ViewHistory history;
    ViewBoxes boxes;
};

}  // namespace terracull::detail
