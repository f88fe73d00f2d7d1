// Puts a section's cells and its shell together from a host's sections.
#include <terracull/mesh.hpp>

#include <algorithm>

namespace terracull {
namespace {

template <typename Value, typename Values>
void gatherInto(Values& values, const std::array<const Value*, kSectionNeighbourhood>& sections, Value absent) {
    const auto third = [](int cell) { return (cell + kSectionSize) / kSectionSize; };
    auto out = values.begin();
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            const int row = ((y & (kSectionSize - 1)) * kSectionSize + (z & (kSectionSize - 1))) * kSectionSize;
            const auto copy = [&](int x, int first, int count) {
                const Value* section = sections[(third(y) * 3 + third(z)) * 3 + x];
                out = section != nullptr ? std::copy_n(section + row + first, count, out)
                                         : std::fill_n(out, count, absent);
            };
            copy(0, kSectionSize - 1, 1);
            copy(1, 0, kSectionSize);
            copy(2, 0, 1);
        }
    }
}

}  // namespace

SectionCells gatherSection(const std::array<const std::uint16_t*, kSectionNeighbourhood>& sections,
                           std::uint16_t absent) {
    SectionCells cells;
    gatherInto(cells.values, sections, absent);
    return cells;
}

SectionChannels gatherSection(const std::array<const std::uint32_t*, kSectionNeighbourhood>& sections,
                              std::uint32_t absent) {
    SectionChannels cells;
    gatherInto(cells.values, sections, absent);
    return cells;
}

}  // namespace terracull
