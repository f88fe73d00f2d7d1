#include "terrain/quad_source.hpp"

#include "terrain/layouts.hpp"

namespace terracull::detail {
namespace {

constexpr std::array<Pass, 2> kRefinedPasses{Pass::Primary, Pass::Second};
// A quad, its slot, and its place in its page.
constexpr std::size_t kListedQuadBytes = 16;
static_assert(sizeof(layout::Record) == 4 * 16 && sizeof(layout::Span) == 2 * 16 && offsetof(layout::Span, slot) == 16,
              "terrain_vertex.glsl reads both as arrays of uvec4");

class QuadView final : public StoreView {
public:
    QuadView(const Device& gl, StagingRing& ring, const FaceStoreDesc& desc, const FaceStages& still,
             const FaceStages& moving, const JoinStages& joins, const QuadDrawer& drawer, const Buffer& tables)
        : pages_(desc.pages),
          still_(still),
          moving_(moving),
          joins_(joins),
          drawer_(drawer),
          tables_(tables),
          lists_(gl, ring, desc) {}

    void fit(const ViewSettings& settings) override { lists_.fit(settings); }
    ListUse noteUse(const layout::Tallies& tallies) override { return lists_.noteUse(tallies); }
    bool fitLists(std::size_t viewportPixels) override { return lists_.fitLists(viewportPixels); }
    void beginFrame(const ViewFrame& frame) override {
        stagesFor(frame).prepare();
        joins_.prepare(frame);
        lists_.beginFrame(frame);
    }
    void addMemory(ViewMemory& memory) const override { lists_.addMemory(memory); }

    void emptyCounters() const override { lists_.emptyCounters(); }

    void prepareToGuess() const override { still_.prepareToGuess(); }

    void guess(GuessStep step, Compute& compute, const ViewFrame& frame) const override {
        still_.guess(step, compute, frame, lists_, tables());
    }

    void cull(StoreStep step, Compute& compute, const ViewFrame& frame, std::size_t phase) const override {
        switch (step) {
            case StoreStep::First:
                if (phase == kLate) joins_.orderFaces(compute, frame, lists_);
                return stagesFor(frame).cullClusters(compute, frame, lists_, phase);
            case StoreStep::Second: return stagesFor(frame).cullFaces(compute, frame, lists_, phase, tables());
            case StoreStep::Last: return joins_.joinDraws(compute, frame, lists_, phase);
        }
    }

    void draw(const ViewFrame& frame, Pass pass, Phase phase, std::uint32_t /*part*/,
              const ViewCamera& camera) const override {
        const IndirectDraw issue(frame.gl, IndexType::Int);
        const QuadDrawer::Scope scope(drawer_, camera, &frame.camera, issue);
        forEachPhase(phase, [&](std::size_t each) {
            if (frame.plan.of(pass).active[each]) drawPhase(scope, frame, pass, each);
        });
    }

    [[nodiscard]] bool hasPart(const ViewFrame& /*frame*/, Pass /*pass*/, std::uint32_t part) const override {
        return part == 0;
    }

private:
    [[nodiscard]] const FaceStages& stagesFor(const ViewFrame& frame) const {
        const auto moves = [&](Pass pass) { return isDisplaced(*frame.plan.of(pass).pass, frame.camera.settings()); };
        return std::ranges::any_of(kRefinedPasses, moves) ? moving_ : still_;
    }

    [[nodiscard]] FaceStages::InputsOf tables() const {
        return [this](std::size_t /*workIndex*/) { return FaceStages::OwnInputs{{"Tables", tables_}}; };
    }

    void drawPhase(const QuadDrawer::Scope& scope, const ViewFrame& frame, Pass pass, std::size_t phase) const {
        const PassPlan& plan = frame.plan.of(pass);
        const Buffer& records = frame.tables.records.records();
        const auto pages = pages_.pages();
        if (plan.writes == Writes::SpansToSort) {
            scope.draw(lists_.sortedFaces(), frame.sortedSpans(pass), lists_.sortedDraw());
        } else if (plan.writes == Writes::SpansToRefine) {
            scope.draw(lists_.of(pass).listed, records, lists_.listDraw(pass, phase));
            for (std::size_t index = 0; index < lists_.work().size(); ++index) {
                const FaceLists::PageWork& work = lists_.work()[index];
                if (work.pass != pass) continue;
                scope.draw(pages[work.page].faces(), frame.spans(pass, phase, work.page),
                           lists_.spanDraw(index, phase));
            }
        } else if (plan.writes == Writes::Commands) {
            for (std::uint32_t page = 0; page < plan.batches.size(); ++page) {
                scope.draw(pages[page].faces(), records, frame.commands(pass, phase, page));
            }
        }
    }

    const FacePages& pages_;
    const FaceStages& still_;
    const FaceStages& moving_;
    const JoinStages& joins_;
    const QuadDrawer& drawer_;
    const Buffer& tables_;
    FaceLists lists_;
};

FaceStages quadStages(const Device& gl, const FacePages& pages, const std::string& defines) {
    return {gl,
            pages,
            terrainShader("terrain/cull_quads.comp"),
            terrainShader("terrain/guess_quads.comp"),
            {defines, defines},
            defines};
}

}  // namespace

QuadSource::QuadSource(const Device& gl, StagingRing& ring, const FacePages& pages, const Looks& looks,
                       const QuadDrawer& drawer)
    : gl_(gl),
      ring_(ring),
      looks_(looks),
      drawer_(drawer),
      desc_{.pages = pages,
            .refinedPasses = kRefinedPasses,
            .sortedPass = Pass::Sorted,
            .listedFaceBytes = kListedQuadBytes,
            .indicesPerFace = kIndicesPerQuad},
      stillStages_(quadStages(gl, pages, looks.stageDefines())),
      movingStages_(quadStages(gl, pages, looks.stageDefines() + "#define MOVES 1\n")),
      joins_(gl, desc_, terrainShader("terrain/order_quads.comp")) {
    (looks.padsOpaqueLayers() ? movingStages_ : stillStages_).prepare();
}

std::unique_ptr<StoreView> QuadSource::makeView() const {
    return std::make_unique<QuadView>(gl_, ring_, desc_, stillStages_, movingStages_, joins_, drawer_,
                                      looks_.tables.buffer());
}

}  // namespace terracull::detail
