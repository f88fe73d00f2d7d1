#include "packing/records.hpp"

#include "common/fail.hpp"
#include "packing/projection.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

void packBounds(Record& record, const Bounds& bounds) {
    for (int axis = 0; axis < 3; ++axis) {
        const float low = std::floor(bounds.min[axis]);
        const float high = std::ceil(bounds.max[axis]);
        if (!(bounds.min[axis] <= bounds.max[axis] && low >= INT16_MIN && high <= INT16_MAX)) {
            fail(ErrorCode::InvalidBounds, "bounds run from ", bounds.min[axis], " to ", bounds.max[axis], " along ",
                 "xyz"[axis], "; they must be in order, and from ", INT16_MIN, " to ", INT16_MAX);
        }
        for (const int field : {axis, axis + 3}) {
            const auto value = static_cast<std::uint16_t>(static_cast<int>(field < 3 ? low : high));
            record.bounds[field / 2] |= std::uint32_t{value} << (field % 2 * 16);
        }
    }
}

}  // namespace

Record packRecord(const SectionDesc& desc) {
    Record record{.origin = desc.origin, .info = desc.buffer << layout::kBufferShift, .base = desc.base};
    for (int axis = 0; axis < 3; ++axis) {
        if (desc.origin[axis] < -kMaxCoordinate || desc.origin[axis] > kMaxCoordinate) {
            fail(ErrorCode::CoordinateOutOfRange, "a section's origin has ", "xyz"[axis], " = ", desc.origin[axis],
                 "; the limit is ", kMaxCoordinate, " either way");
        }
    }
    if (desc.buffer >= kMaxBuffers) {
        fail(ErrorCode::FieldOverflow, "a section's buffer is ", desc.buffer, "; the highest is ", kMaxBuffers - 1);
    }
    packBounds(record, desc.bounds);
    record.posts[0] = desc.posts[0];
    for (std::size_t facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t end = desc.posts[facing + 1];
        if (end < desc.posts[facing]) {
            fail(ErrorCode::InvalidArgument, "post ", facing + 1, " is ", end, ", below the ", desc.posts[facing],
                 " before it");
        }
        record.posts[facing + 1] = end;
        if (end > desc.posts[facing]) record.info |= 1U << facing;
    }
    return record;
}

IntBox boundsOf(const Record& record) {
    const auto field = [&](int i) { return static_cast<std::int16_t>(record.bounds[i / 2] >> (i % 2 * 16)); };
    return {record.origin + glm::ivec3(field(0), field(1), field(2)),
            record.origin + glm::ivec3(field(3), field(4), field(5))};
}

std::uint32_t mostCommands(const Record& record) {
    // Two commands are parted by a facing that is there but hidden.
    return static_cast<std::uint32_t>(std::popcount(record.info & kAllFacings) + 1) / 2;
}

void checkFacingMask(std::uint32_t facings) {
    if (facings > kAllFacings) {
        fail(ErrorCode::FieldOverflow, "the facing mask is ", facings, "; the highest is ", kAllFacings);
    }
}

Entry packEntry(std::uint32_t slot, std::uint32_t outputBase, std::uint32_t facings) {
    checkFacingMask(facings);
    if (outputBase > kMaxOutputBase) {
        fail(ErrorCode::FieldOverflow, "the output base is ", outputBase, "; the highest is ", kMaxOutputBase);
    }
    return {slot, outputBase << layout::kOutputBaseShift | facings};
}

}  // namespace terracull::detail
