#include "cull/pass_rules.hpp"

#include "common/fail.hpp"

namespace terracull::detail {
namespace {

constexpr int kLargestCell = 1 << 15;
constexpr int kLargestPrimitive = 1024;

void checkField(const char* field, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
        fail(ErrorCode::InvalidArgument, "PassDesc::", field, " is ", value, "; it must be from ", least, " to ", most);
    }
}

}  // namespace

void checkPassDesc(const PassDesc& desc, const Driver& driver) {
    checkField("indexing", static_cast<int>(desc.indexing), 0, static_cast<int>(Indexing::Own));
    checkField("submission", static_cast<int>(desc.submission), 0, static_cast<int>(Submission::Immediate));
    if (desc.indexBits != 16 && desc.indexBits != 32) {
        fail(ErrorCode::InvalidArgument, "PassDesc::indexBits is ", desc.indexBits, "; it must be 16 or 32");
    }
    checkField("verticesPerPrimitive", desc.verticesPerPrimitive, 1, kLargestPrimitive);
    checkField("indicesPerPrimitive", desc.indicesPerPrimitive, 1, kLargestPrimitive);
    checkField("padding", desc.padding, 0, kLargestCell);
    for (int axis = 0; axis < 3; ++axis) checkField("sectionSize", desc.sectionSize[axis], 1, kLargestCell);
    if (desc.keepEdgeOn && !desc.gridAligned)
        fail(ErrorCode::InvalidArgument, "PassDesc::keepEdgeOn needs gridAligned");

    const DrawDataSlots& slots = desc.drawData;
    checkField("drawData.offsetAttribute", slots.offsetAttribute, -1, driver.maxVertexAttributes - 1);
    checkField("drawData.wordAttribute", slots.wordAttribute, -1, driver.maxVertexAttributes - 1);
    checkField("drawData.storageBinding", slots.storageBinding, -1, driver.maxStorageBindings - 1);
    if (slots.offsetAttribute >= 0 && slots.offsetAttribute == slots.wordAttribute) {
        fail(ErrorCode::InvalidArgument, "the offset and the word are both at attribute ", slots.wordAttribute);
    }
}

std::uint64_t elementsOf(const Record& record, const PassDesc& desc) {
    const std::uint64_t length = record.posts[kFacingCount] - record.posts[0];
    return desc.indexing == Indexing::Shared ? length / desc.verticesPerPrimitive * desc.indicesPerPrimitive : length;
}

void checkRanges(const Record& record, const PassDesc& desc, const BufferSize& size) {
    const bool shared = desc.indexing == Indexing::Shared;
    const auto multiple = static_cast<std::uint32_t>(shared ? desc.verticesPerPrimitive : 3);
    for (int facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t length = record.posts[facing + 1] - record.posts[facing];
        if (length % multiple != 0) {
            fail(ErrorCode::InvalidArgument, "facing ", facing, " is ", length, " long, which is no multiple of ",
                 multiple);
        }
    }
    const std::uint32_t length = record.posts[kFacingCount] - record.posts[0];
    if (shared && desc.indexBits == 16 && length > UINT16_MAX + 1) {
        fail(ErrorCode::LimitExceeded, "a section has ", length, " vertices; a 16-bit pattern reaches ",
             UINT16_MAX + 1);
    }

    const bool own = desc.indexing == Indexing::Own;
    const std::uint64_t end = record.posts[kFacingCount];
    const std::uint64_t vertices = record.base + (own ? std::uint64_t{length != 0} : end);
    const std::uint64_t indices = own ? end : shared ? elementsOf(record, desc) : 0;
    if (vertices > size.vertices || indices > size.indices) {
        fail(ErrorCode::RangePastBuffer, "a section needs ", vertices, " vertices and ", indices, " indices of buffer ",
             bufferOf(record), ", which holds ", size.vertices, " and ", size.indices);
    }
    if (vertices > INT32_MAX) {
        fail(ErrorCode::FieldOverflow, "a section ends at vertex ", vertices, "; a command reaches ", INT32_MAX);
    }
}

}  // namespace terracull::detail
