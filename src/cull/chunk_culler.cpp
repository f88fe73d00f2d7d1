#include "cull/chunk_culler.hpp"

#include "cull/core.hpp"
#include "gl/shader.hpp"

namespace terracull::detail {

std::array<Program, 2> compilePhases(const Device& gl, const char* name) {
    return {compileCompute(gl, name, "#define LATE 0\n"), compileCompute(gl, name, "#define LATE 1\n")};
}

ChunkCuller::ChunkCuller(const Device& gl)
    : gl_(gl),
      groups_(compilePhases(gl, "cull_groups.comp")),
      sections_(compilePhases(gl, "cull_sections.comp")),
      sort_(compilePhases(gl, "sort_sections.comp")),
      boxes_(compileCompute(gl, "cull_boxes.comp")) {}

void ChunkCuller::run(ViewState& view, std::size_t phase) const {
    const Dispatcher dispatcher(view);
    cullGroups(dispatcher, view, phase);
    if (phase == kLate && !view.boxes.empty()) cullBoxes(dispatcher, view);
    dispatcher.barrier();
    cullSections(dispatcher, view, phase);
    dispatcher.barrier();
    for (const PassData* pass : view.core.passes.all()) {
        if (pass->sortsOnGpu() && view.isActive(*pass, phase)) sortSections(dispatcher, view, *pass);
    }
    if (view.core.refiner != nullptr) view.core.refiner->refine(dispatcher, view, phase);
    // Next come the host's draws, then copies: of counters to the report, and of uploads over what was written here.
    // The next pyramid must not be stored while these stages still read this one.
    gl_.MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void ChunkCuller::cullGroups(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const {
    const DebugGroup group(gl_, "groups");
    dispatcher.use(groups_[phase]);
    for (const PassData* pass : view.core.passes.all()) {
        if (!view.isActive(*pass, phase)) continue;
        const PassView& buffers = view.of(*pass);
        if (pass->keepsOrder() || !gl_.info.indirectCount) {
            buffers.commands[phase].clear(buffers.commandCount[phase] * sizeof(layout::Command));
        }
        if (!pass->isRetained()) continue;
        dispatcher.bindBlocks(indexOf(pass->index()));
        dispatcher.bindStorage(TC_STORAGE_OWN, {pass->groups().groups().name(), buffers.groupStates.name()});
        dispatcher.run(pass->groups().groupCount());
    }
}

void ChunkCuller::cullSections(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const {
    const DebugGroup group(gl_, "sections");
    dispatcher.use(sections_[phase]);
    static_assert(TC_STORAGE_OWN == TC_STORAGE_WORDS + 1);
    for (const PassData* pass : view.core.passes.all()) {
        if (!view.isActive(*pass, phase)) continue;
        const PassView& buffers = view.of(*pass);
        const bool retained = pass->isRetained();
        dispatcher.bindPass(*pass, phase);
        dispatcher.bindStorage(TC_STORAGE_WORDS, {view.core.sections.words().name(),
                                                  (retained ? pass->groups().entries() : view.lists).name(),
                                                  buffers.groupStates.name(), view.history.name(), view.draws.name()});
        if (retained) {
            dispatcher.runFor(tallyOffset(pass->index()) + offsetof(layout::PassTally, groups) +
                              phase * sizeof(layout::Counter));
        } else {
            dispatcher.run(buffers.listLength);
        }
    }
}

void ChunkCuller::sortSections(const Dispatcher& dispatcher, const ViewState& view, const PassData& pass) const {
    const DebugGroup group(gl_, "sort");
    const PassView& buffers = view.of(pass);
    dispatcher.bindPass(pass, kLate);
    std::uint32_t runLength = 1;
    for (std::uint32_t round = 0; round < layout::kSortRounds; ++round, runLength *= layout::kSortFanIn) {
        const Buffer& source = round == 0 ? buffers.commands[kLate] : buffers.sortItems[(round - 1) % 2];
        dispatcher.use(sort_[round + 1 == layout::kSortRounds ? 1 : 0]);
        dispatcher.bindStorage(TC_STORAGE_OWN, {source.name(), buffers.sortItems[round % 2].name()});
        dispatcher.setParameters({runLength, round == 0 ? sizeof(layout::Command) / sizeof(std::uint32_t) : 2, 0, 0});
        dispatcher.runFor(batchOffset(buffers.firstBatch) + offsetof(layout::Batch, clusters) +
                          sizeof(layout::Counter));
        dispatcher.barrier();
    }
}

void ChunkCuller::cullBoxes(const Dispatcher& dispatcher, const ViewState& view) const {
    const DebugGroup group(gl_, "boxes");
    dispatcher.use(boxes_);
    dispatcher.bindBlocks(ViewState::kBoxesBlock);
    dispatcher.bindStorage(TC_STORAGE_OWN, {view.boxCorners.name(), view.boxAnswers.name()});
    dispatcher.run(view.boxes.size());
}

}  // namespace terracull::detail
