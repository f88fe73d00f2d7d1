#include "mesh_store/mesh_source.hpp"

#include "gl/vertex_inputs.hpp"

namespace terracull::detail {
namespace {

constexpr std::uint32_t kSpansPerWorkGroup = layout::kWorkGroupSize / layout::kLanesPerSpan;

/// The room for the commands of one item of FaceLists::work(), in one phase.
struct CommandRooms {
    CommandRange listed;
    CommandRange whole;
};

class MeshView final : public StoreView {
public:
    MeshView(const Device& gl, StagingRing& ring, const RenderPassIndex& passes, const MeshPrograms& programs)
        : gl_(gl),
          passes_(passes),
          programs_(programs),
          pages_(programs.faceStore.pages),
          lists_(gl, ring, programs.faceStore),
          commands_{Buffer(gl, "terracull early commands"), Buffer(gl, "terracull late commands")} {}

    void fit(const ViewSettings& settings) override {
        lists_.fit(settings);
        const auto pages = pages_.pages();
        while (survivors_.size() < pages.size()) survivors_.emplace_back(gl_, "terracull survivors");
        for (std::size_t page = 0; page < pages.size(); ++page) {
            const bool refined = page != 0 && faceBudgetOf(settings) != 0;
            survivors_[page].fit(refined ? pages[page].spaces[kClusters].ranges.end() * sizeof(std::uint32_t) : 0,
                                 Buffer::Contents::KeptThenZero);
        }
        for (const std::size_t phase : {kEarly, kLate}) {
            std::size_t commands = 0;
            for (const Pass pass : programs_.opaquePasses) {
                const std::size_t spans = roomFor(passes_.at(pass), settings).spans[phase];
                // Each page can end in a work group that is not full.
                commands += spans + listCommandsFor(spans, lists_.of(pass).mostJobs) + pages.size();
            }
            commands_[phase].fit(commands * sizeof(layout::Command));
        }
    }

    ListUse noteUse(const layout::Tallies& tallies) override { return lists_.noteUse(tallies); }
    bool fitLists(std::size_t viewportPixels) override { return lists_.fitLists(viewportPixels); }

    void beginFrame(const ViewFrame& frame) override {
        if (frame.plan.of(Pass::Sorted).active[kLate]) programs_.orderFaces.linked();
        lists_.beginFrame(frame);
        for (const std::size_t phase : {kEarly, kLate}) {
            std::uint32_t used = 0;
            rooms_[phase].clear();
            for (const FaceLists::PageWork& work : lists_.work()) {
                const std::uint32_t spans = frame.plan.of(work.pass).batches[work.page][phase].count;
                const auto listed = static_cast<std::uint32_t>(listCommandsFor(spans, work.jobRoom));
                rooms_[phase].push_back({{used, listed}, {used + listed, spans}});
                used += listed + spans;
            }
            // Where no count says which commands were written, the others must be empty.
            if (!drawsWithCount(gl_.driver, IndexType::Int)) commands_[phase].clear(used * sizeof(layout::Command));
        }
    }

    void emptyCounters() const override { lists_.emptyCounters(); }

    void prepareToGuess() const override { programs_.stages.prepareToGuess(); }

    void guess(GuessStep step, Compute& compute, const ViewFrame& frame) const override {
        if (!lists_.hasLists()) return;
        programs_.stages.guess(step, compute, frame, lists_,
                               [](std::size_t /*workIndex*/) { return FaceStages::OwnInputs{}; });
    }

    void cull(StoreStep step, Compute& compute, const ViewFrame& frame, std::size_t phase) const override {
        const bool refines = lists_.hasLists();
        const auto inputs = [this, phase](std::size_t index) {
            return FaceStages::OwnInputs{{"Survivors", survivors_[lists_.work()[index].page]},
                                         commands_[phase],
                                         rooms_[phase][index].listed.first};
        };
        switch (step) {
            case StoreStep::First:
                if (phase == kEarly) return runOnSpans(compute, frame, kEarly);
                orderFaces(compute, frame);
                if (refines) programs_.stages.cullClusters(compute, frame, lists_, phase);
                return;
            case StoreStep::Second:
                if (refines) programs_.stages.cullFaces(compute, frame, lists_, phase, inputs);
                return;
            case StoreStep::Last:
                if (phase == kLate) runOnSpans(compute, frame, kLate);
                return;
        }
    }

    [[nodiscard]] bool hasPart(const ViewFrame& frame, Pass pass, std::uint32_t part) const override {
        const auto& batches = frame.plan.of(pass).batches;
        return part < batches.size() && batches[part][kLate].count != 0;
    }

    void draw(const ViewFrame& frame, Pass pass, Phase phase, std::uint32_t part,
              const ViewCamera& /*camera*/) const override {
        const PassPlan& plan = frame.plan.of(pass);
        const BoundDrawData drawData(gl_, plan.pass->desc().drawData, frame.buffers.drawData);
        const BoundElements elements(gl_);
        const IndirectDraw issue(gl_, IndexType::Int);
        if (pass == Pass::Sorted) {
            elements.bind(lists_.sortedFaces());
            return issue(frame.commands(pass, kLate, 0));
        }

        const auto isThisPart = [&](const FaceLists::PageWork& work) { return work.pass == pass && work.page == part; };
        const auto index =
            static_cast<std::size_t>(std::ranges::find_if(lists_.work(), isThisPart) - lists_.work().begin());
        const int ownBits = programs_.format.indexBits;
        forEachPhase(phase, [&](std::size_t each) {
            if (!plan.active[each]) return;
            const CommandRooms& rooms = rooms_[each][index];
            if (lists_.of(pass).listRoom != 0) {
                elements.bind(lists_.of(pass).listed);
                issue(commandsIn(rooms.listed, index, offsetof(layout::PageWork, listCommands), each));
            }
            elements.bind(ownBits != 0 ? pages_.pages()[part].faces() : programs_.pattern);
            issue(commandsIn(rooms.whole, index, offsetof(layout::PageWork, wholeCommands), each),
                  ownBits == 16 ? IndexType::Short : IndexType::Int);
        });
    }

    void addMemory(ViewMemory& memory) const override {
        lists_.addMemory(memory);
        for (const Buffer& buffer : survivors_) memory.tableBytes += buffer.bytes();
        for (const Buffer& buffer : commands_) memory.tableBytes += buffer.bytes();
    }

private:
    /// Room for spans comes in multiples of a work group's.
    [[nodiscard]] std::size_t listCommandsFor(std::size_t spans, std::size_t jobs) const {
        static_assert(BufferRange::kAlignment / sizeof(layout::Span) % kSpansPerWorkGroup == 0);
        if (programs_.hasDrawData) return spans;
        return spans / kSpansPerWorkGroup + roundUp(jobs, layout::kWorkGroupSize) / layout::kWorkGroupSize;
    }

    [[nodiscard]] IndirectCommands commandsIn(const CommandRange& room, std::size_t workIndex, std::size_t countsOffset,
                                              std::size_t phase) const {
        return {.buffer = commands_[phase].name(),
                .offsetBytes = room.first * sizeof(layout::Command),
                .maxCount = room.count,
                .countBuffer = drawsWithCount(gl_.driver, IndexType::Int) ? lists_.counters().name() : 0,
                .countOffsetBytes = FaceLists::workOffset(workIndex) + countsOffset + phase * sizeof(std::uint32_t)};
    }

    void orderFaces(Compute& compute, const ViewFrame& frame) const {
        const PassPlan& plan = frame.plan.of(Pass::Sorted);
        if (!plan.active[kLate]) return;
        const DebugGroup stage = compute.stage("translucent order");
        frame.uniforms.bind(compute, Pass::Sorted);
        compute.use(programs_.orderFaces, {{"Counters", frame.buffers.counters},
                                           {"Spans", frame.unsortedSpans(Pass::Sorted)},
                                           {"Records", frame.tables.records.records()},
                                           {"Words", frame.tables.records.words()},
                                           {"Faces", pages_.pages()[0].faces()},
                                           {"Ordered", lists_.sortedFaces()},
                                           {"DrawData", frame.buffers.drawData}});
        compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(plan.firstBatch, kLate));
    }

    /// The stage that opens the early phase, or the one that closes the late.
    void runOnSpans(Compute& compute, const ViewFrame& frame, std::size_t phase) const {
        const DebugGroup stage = compute.stage(phase == kEarly ? "plan" : "indices");
        for (std::size_t index = 0; index < lists_.work().size(); ++index) {
            const FaceLists::PageWork& work = lists_.work()[index];
            if (!frame.plan.of(work.pass).active[phase]) continue;
            const std::uint32_t batch = frame.plan.of(work.pass).firstBatch + work.page;
            frame.uniforms.bind(compute, work.pass);
            compute.use(phase == kEarly ? programs_.planEarly : programs_.listIndices,
                        {{"Counters", frame.buffers.counters},
                         {"Work", lists_.counters()},
                         {"Spans", frame.spans(work.pass, phase, work.page)},
                         {"Faces", pages_.pages()[work.page].faces()},
                         {"FaceHistory", lists_.history(work.page)},
                         {"Jobs", lists_.of(work.pass).jobs},
                         {"Survivors", survivors_[work.page]},
                         {"Listed", lists_.of(work.pass).listed},
                         {"Commands", commands_[phase]},
                         {"DrawData", frame.buffers.drawData}},
                        {{"workIndex", index},
                         {"batch", batch},
                         {"firstJob", work.firstJob},
                         {"jobRoom", work.jobRoom},
                         {"listRoom", lists_.of(work.pass).listRoom},
                         {"firstListCommand", rooms_[phase][index].listed.first},
                         {"firstWholeCommand", rooms_[phase][index].whole.first}});
            if (phase == kEarly || programs_.hasDrawData || lists_.of(work.pass).listRoom == 0) {
                compute.dispatchIndirect(frame.buffers.counters, ViewBuffers::writtenOffset(batch, phase));
            } else {
                compute.dispatchIndirect(lists_.counters(), FaceLists::workOffset(index) +
                                                                offsetof(layout::PageWork, unfinished) +
                                                                kLate * sizeof(layout::Counter));
            }
        }
    }

    const Device& gl_;
    const RenderPassIndex& passes_;
    const MeshPrograms& programs_;
    const FacePages& pages_;
    FaceLists lists_;
    std::vector<Buffer> survivors_;  // By page.
    ByPhase<Buffer> commands_;
    ByPhase<std::vector<CommandRooms>> rooms_;  // As FaceLists::work().
};

}  // namespace

std::unique_ptr<StoreView> MeshSource::makeView() const {
    return std::make_unique<MeshView>(gl_, ring_, passes_, programs_);
}

}  // namespace terracull::detail
