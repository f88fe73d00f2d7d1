// Asks the driver where it puts each member of the shared layouts, and compares with the C++ compiler's answer.
#include "refine/face_stages.hpp"
#include "support/test_context.hpp"

#include <gtest/gtest.h>
#include <headless_context.h>

#include <map>

namespace terracull::layout {
namespace {

using Offsets = std::map<std::string, std::size_t>;

#define MEMBER(name) \
    { #name, offsetof(Type, name) }

class Introspection : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(context_, nullptr) << "no OpenGL context"; }

    /// `prefix` names a struct in a block of `shader`; `stride` is its size, if the block holds an array of them.
    static void expectLayout(const char* shader, GLenum interface, const std::string& prefix, const Offsets& offsets,
                             std::size_t stride = 0) {
        const detail::Device gl({.loadGl = headlessGetProcAddress});
        const std::string_view source = detail::cullShader(shader);
        const detail::Program program(gl, {source.empty() ? detail::refineShader(shader) : source});
        for (const auto& [member, offset] : offsets) {
            const GLuint index =
                gl.GetProgramResourceIndex(program.linked().name, interface, (prefix + member).c_str());
            ASSERT_NE(index, GL_INVALID_INDEX) << prefix << member;
            const std::array<GLenum, 2> asked{GL_OFFSET, GL_TOP_LEVEL_ARRAY_STRIDE};
            std::array<GLint, 2> found{};
            gl.GetProgramResourceiv(program.linked().name, interface, index, stride == 0 ? 1 : 2, asked.data(), 2,
                                    nullptr, found.data());
            EXPECT_EQ(found[0], offset) << prefix << member;
            EXPECT_EQ(found[1], stride) << prefix << member;
        }
    }

private:
    std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context_{test::openTestContext(1, 1), headlessDestroy};
};

TEST_F(Introspection, FrustumBlock) {
    expectLayout("cull/cull_sections.comp", GL_UNIFORM, "frustumBlock.",
                 {{"planes", 0}, {"control", 96}, {"camera", 112}, {"batch", 128}, {"pyramid", 144}});
}

TEST_F(Introspection, SectionRecord) {
    expectLayout("cull/cull_sections.comp", GL_BUFFER_VARIABLE, "records[0].",
                 {{"origin", 0}, {"info", 12}, {"posts", 16}, {"base", 48}, {"bounds", 52}}, 64);
}

TEST_F(Introspection, DrawCommand) {
    expectLayout("cull/cull_sections.comp", GL_BUFFER_VARIABLE, "commands[0].",
                 {{"count", 0}, {"instanceCount", 4}, {"firstIndex", 8}, {"baseVertex", 12}, {"baseInstance", 16}}, 20);
}

TEST_F(Introspection, ViewBlock) {
    using Type = TcView;
    expectLayout("cull/cull_sections.comp", GL_UNIFORM, "viewBlock.",
                 {MEMBER(clipFromEye),
                  MEMBER(windowFromEye),
                  MEMBER(eyeFromPixelX),
                  MEMBER(eyeFromPixelY),
                  MEMBER(expansionBound),
                  MEMBER(guardBand),
                  MEMBER(anchor),
                  MEMBER(flags),
                  MEMBER(eye),
                  MEMBER(perspective),
                  MEMBER(towardViewer),
                  MEMBER(grazingCosine),
                  MEMBER(originBlock),
                  MEMBER(expansion),
                  MEMBER(originFraction),
                  MEMBER(range),
                  MEMBER(eyeBlock),
                  MEMBER(lodReachSquared),
                  MEMBER(planeSlope),
                  MEMBER(baseSlope),
                  MEMBER(size),
                  MEMBER(depthOffset),
                  MEMBER(pixelError),
                  MEMBER(nearnessError),
                  MEMBER(wError),
                  MEMBER(sampleReach),
                  MEMBER(slopePixels),
                  MEMBER(nearnessMargin),
                  MEMBER(depthPlaneSlack),
                  MEMBER(lodLowestRefined),
                  MEMBER(maxWorkGroups),
                  MEMBER(stampSeenBefore),
                  MEMBER(stampDrawnEarly),
                  MEMBER(stampSeen),
                  MEMBER(seenCapacity),
                  MEMBER(pyramidBase),
                  MEMBER(guardSlack),
                  MEMBER(shapeSlope),
                  MEMBER(latePhases),
                  MEMBER(rangeAxes),
                  MEMBER(blur),
                  MEMBER(snapPixels),
                  MEMBER(frontSign),
                  MEMBER(lift),
                  MEMBER(padding),
                  MEMBER(lodEye),
                  MEMBER(levelSample),
                  MEMBER(guessBand)});
}

TEST_F(Introspection, PassBlock) {
    using Type = PassBlock;
    expectLayout("cull/cull_sections.comp", GL_UNIFORM, "passBlock.",
                 {MEMBER(sectionSize), MEMBER(index), MEMBER(eyeCell), MEMBER(firstBatch), MEMBER(padding),
                  MEMBER(paddingPerCell), MEMBER(writes), MEMBER(commandsPerSection), MEMBER(gridOffset),
                  MEMBER(originDistance)});
}

TEST_F(Introspection, Group) {
    using Type = Group;
    expectLayout("cull/cull_groups.comp", GL_BUFFER_VARIABLE, "groups[0].",
                 {MEMBER(low), MEMBER(info), MEMBER(high), MEMBER(passIndex), MEMBER(cellOrigin)}, sizeof(Type));
}

TEST_F(Introspection, Span) {
    using Type = Span;
    expectLayout("cull/cull_sections.comp", GL_BUFFER_VARIABLE, "spans[0].",
                 {MEMBER(origin), MEMBER(info), MEMBER(slot), MEMBER(first), MEMBER(sortKey), MEMBER(runningCount)},
                 sizeof(Type));
}

TEST_F(Introspection, GroupList) {
    using Type = GroupList;
    expectLayout("cull/cull_groups.comp", GL_BUFFER_VARIABLE, "groupLists[0].",
                 {{"groups.count", offsetof(Counter, count)},
                  MEMBER(first),
                  MEMBER(padding),
                  MEMBER(paddingPerCell),
                  MEMBER(gridAligned),
                  MEMBER(gridOffset),
                  MEMBER(originDistance),
                  MEMBER(keepEdgeOn),
                  MEMBER(displaced)},
                 sizeof(Type));
}

TEST_F(Introspection, Counters) {
    expectLayout("cull/cull_sections.comp", GL_BUFFER_VARIABLE, "tallies.",
                 {{"passes[0].groups", offsetof(PassTally, groups)},
                  {"passes[1].elements", sizeof(PassTally) + offsetof(PassTally, elements)},
                  {"passes[0].clusters", offsetof(PassTally, clusters)},
                  {"seen", offsetof(Tallies, seen)}});
    expectLayout("cull/cull_sections.comp", GL_BUFFER_VARIABLE, "batches[0].",
                 {{"written[1].count", sizeof(Tallies) + sizeof(Counter) + offsetof(Counter, count)},
                  {"sorted.workGroups", sizeof(Tallies) + offsetof(Batch, sorted)},
                  {"first", sizeof(Tallies) + offsetof(Batch, first)},
                  {"earlyRoom", sizeof(Tallies) + offsetof(Batch, earlyRoom)}},
                 sizeof(Batch));
}

TEST_F(Introspection, FaceCounters) {
    constexpr std::size_t kWork = detail::FaceLists::workOffset(0);
    constexpr std::size_t kLateCommands = sizeof(JoinedDraw) + offsetof(JoinedDraw, commands);
    expectLayout("refine/join_draws.comp", GL_BUFFER_VARIABLE, "faceLists[0].",
                 {{"early", offsetof(FaceList, early)},
                  {"draws[1].commands[0].count", offsetof(FaceList, draws) + kLateCommands}},
                 sizeof(FaceList));
    expectLayout("refine/join_draws.comp", GL_BUFFER_VARIABLE, "pageWork[0].",
                 {{"jobs[1].workGroups", kWork + sizeof(Counter)},
                  {"draws[1].commands[0].count", kWork + offsetof(PageWork, draws) + kLateCommands},
                  {"batch", kWork + offsetof(PageWork, batch)},
                  {"role", kWork + offsetof(PageWork, role)},
                  {"listCommands", kWork + offsetof(PageWork, listCommands)},
                  {"wholeCommands", kWork + offsetof(PageWork, wholeCommands)},
                  {"unfinished[1].workGroups", kWork + offsetof(PageWork, unfinished) + sizeof(Counter)},
                  {"facesListed", kWork + offsetof(PageWork, facesListed)}},
                 sizeof(PageWork));
}

}  // namespace
}  // namespace terracull::layout
