#include "cull/frame_plan.hpp"

namespace terracull::detail {
namespace {

// A view seldom sees half of a large buffer, and what has no room in the early phase is only drawn late.
constexpr std::uint32_t kLeastEarlySpans = 4096;
// Each batch's spans are bound as a range of their own.
constexpr std::uint32_t kSpanAlignment = BufferRange::kAlignment / sizeof(layout::Span);
// A round of the sort merges up to 2^7 runs.
constexpr std::uint32_t kBitsPerSortRound = 7;

Writes writesOf(const PassState& pass, const ViewSettings& settings) {
    const PassTraits& traits = pass.traits();
    if (traits.reportedSections != 0) return Writes::SpansToReport;
    if (pass.keepsOrder()) return Writes::CommandsInOrder;
    if (pass.sortsOnGpu()) return Writes::SpansToSort;
    return traits.store != nullptr && traits.store->refines(settings) ? Writes::SpansToRefine : Writes::Commands;
}

std::uint32_t commandsFor(const PassState& pass, Writes writes, const Load& load, std::size_t phase) {
    if (phase == kEarly && pass.desc().sorted) return 0;
    if (writes == Writes::Commands || writes == Writes::CommandsInOrder) return load.commands;
    const bool endsInCommands = writes == Writes::SpansToSort && pass.sortsToCommands();
    return endsInCommands ? load.sections * pass.load().mostCommandsPerSection() : 0;
}

std::uint32_t sharedSpansFor(Writes writes, const Load& load, std::size_t phase) {
    if (writes != Writes::SpansToRefine && (writes != Writes::SpansToReport || phase == kEarly)) return 0;
    const std::uint32_t early = std::max(load.sections / 2, std::min(load.sections, kLeastEarlySpans));
    return static_cast<std::uint32_t>(roundUp(phase == kEarly ? early : load.sections, kSpanAlignment));
}

}  // namespace

Room roomFor(const PassState& pass, const ViewSettings& settings) {
    const Writes writes = writesOf(pass, settings);
    Room room{.spansToSort = writes == Writes::SpansToSort ? pass.load().total().sections : 0};
    for (const std::size_t phase : {kEarly, kLate}) {
        room.commands[phase] = commandsFor(pass, writes, pass.load().total(), phase);
        // A host's buffers can be many, and they have no shared spans to add up.
        if (pass.traits().store == nullptr) continue;
        for (const Load& load : pass.load().byBuffer()) room.spans[phase] += sharedSpansFor(writes, load, phase);
    }
    return room;
}

void FramePlan::lay(const RenderPassIndex& passes, const ViewSettings& settings, const ByPhase<bool>& phases) {
    std::uint32_t batches = 0;
    std::uint32_t entries = 0;
    ByPhase<std::uint32_t> spans{};
    inUse_.clear();
    for (const PassState* pass : passes.all()) {
        PassPlan& plan = byIndex_[indexOf(pass->index())];
        inUse_.push_back(&plan);
        plan.pass = pass;
        plan.writes = writesOf(*pass, settings);

        plan.firstBatch = batches;
        plan.commandCount = {};
        plan.batches.clear();
        for (const Load& load : pass->load().byBuffer()) {
            ByPhase<CommandRange>& ranges = plan.batches.emplace_back();
            for (const std::size_t phase : {kEarly, kLate}) {
                std::uint32_t& used = plan.sharesSpans() ? spans[phase] : plan.commandCount[phase];
                ranges[phase] = {used, plan.sharesSpans() ? sharedSpansFor(plan.writes, load, phase)
                                                          : commandsFor(*pass, plan.writes, load, phase)};
                used += ranges[phase].count;
            }
            ++batches;
        }

        const ImmediateList& list = pass->list();
        const std::uint32_t sections = pass->load().total().sections;
        plan.firstEntry = entries;
        plan.entryCount = pass->isRetained() ? sections : static_cast<std::uint32_t>(list.entries().size());
        entries += static_cast<std::uint32_t>(list.entries().size());
        if (plan.writes == Writes::CommandsInOrder) {
            plan.commandCount.fill(list.commandCount());
            list.copyRegions(plan.regions);
        }

        const auto bits = static_cast<std::uint32_t>(std::bit_width(std::max(plan.entryCount, 2U) - 1));
        plan.sortRounds = plan.writes == Writes::SpansToSort ? (bits + kBitsPerSortRound - 1) / kBitsPerSortRound : 0;
        plan.active[kLate] = phases[kLate] && plan.entryCount != 0;
        plan.active[kEarly] = phases[kEarly] && plan.entryCount != 0 && !pass->desc().sorted;
    }
}

}  // namespace terracull::detail
