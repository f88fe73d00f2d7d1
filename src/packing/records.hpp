// Section records and entries, as the GPU reads them.
#pragma once

#include "packing/layouts.hpp"

namespace terracull::detail {

using Record = layout::Record;

/// Throws InvalidBounds, InvalidArgument or CoordinateOutOfRange.
Record packRecord(const SectionDesc& desc);

struct IntBox {
    glm::ivec3 low;
    glm::ivec3 high;
};
/// In the world.
IntBox boundsOf(const Record& record);

inline std::uint32_t bufferOf(const Record& record) {
    return record.info >> layout::kBufferShift;
}

inline void setBuffer(Record& record, std::uint32_t buffer) {
    record.info = (record.info & ((1U << layout::kBufferShift) - 1)) | buffer << layout::kBufferShift;
}

/// The most commands that the section can need, whichever of its facings are visible.
std::uint32_t mostCommands(const Record& record);

struct Entry {
    std::uint32_t slot = layout::kNoSlot;
    std::uint32_t outputAndFacings = 0;
};
static_assert(sizeof(Entry) == 8);

inline constexpr std::uint32_t kMaxOutputBase = (1U << 24) - 1;

/// Both throw FieldOverflow.
void checkFacingMask(std::uint32_t facings);
Entry packEntry(std::uint32_t slot, std::uint32_t outputBase, std::uint32_t facings);

}  // namespace terracull::detail
