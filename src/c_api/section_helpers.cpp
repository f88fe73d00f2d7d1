#include "c_api/handles.hpp"

namespace terracull::c_api {
namespace {

static_assert(TC_SECTION_CHILDREN == kSectionChildren && TC_SECTION_NEIGHBOURHOOD == kSectionNeighbourhood);

SectionPos withKey(const SectionPos& pos) {
    return sectionPos(sectionKey(pos));
}

template <typename Value>
void gatherInto(const Value* const* sections, Value absent, Value* out) {
    std::array<const Value*, kSectionNeighbourhood> around{};
    std::copy_n(&need(sections, "sections"), around.size(), around.begin());
    std::ranges::copy(gatherSection(around, absent).values, out);
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcSectionParent(const TcSectionPos* pos, TcSectionPos* outParent, uint32_t* outIndex) {
    return guarded([&] {
        const SectionPos child = withKey(toCpp(need(pos, "pos")));
        need(outParent, "outParent") = toC<TcSectionPos>(withKey(child.parent()));
        if (outIndex) *outIndex = static_cast<uint32_t>(child.indexInParent());
    });
}

TcStatus tcSectionChild(const TcSectionPos* pos, uint32_t index, TcSectionPos* outChild) {
    return guarded([&] {
        const SectionPos parent = withKey(toCpp(need(pos, "pos")));
        const SectionPos child = parent.child(checkedEnum(index, kSectionChildren - 1, "index"));
        need(outChild, "outChild") = toC<TcSectionPos>(withKey(child));
    });
}

TcStatus tcSectionsTouching(const int32_t* lowBlock, const int32_t* highBlock, int32_t level,
                            TcSectionRange* outRange) {
    return guarded([&] {
        TcSectionRange& out = need(outRange, "outRange");
        const SectionRange range =
            sectionsTouching(readBlock(lowBlock, "lowBlock"), readBlock(highBlock, "highBlock"), level);
        assign(out.low, range.low);
        assign(out.high, range.high);
    });
}

TcStatus tcGatherSection(const uint16_t* const* sections, uint16_t absent, uint16_t* outCells) {
    return guarded([&] { gatherInto(sections, absent, &need(outCells, "outCells")); });
}

TcStatus tcGatherSectionChannels(const uint32_t* const* sections, uint32_t absent, uint32_t* outChannels) {
    return guarded([&] { gatherInto(sections, absent, &need(outChannels, "outChannels")); });
}
