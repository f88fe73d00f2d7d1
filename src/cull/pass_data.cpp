#include "cull/pass_data.hpp"

#include "common/fail.hpp"
#include "cull/core.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

constexpr int kLargestCell = 1 << 15;
constexpr int kLargestPrimitive = 1024;
constexpr std::uint32_t kMostSortedSections = 1U << 20;
static_assert(layout::kSortFanIn == 32 && layout::kSortRounds == 4, "the sort must reach kMostSortedSections");

void checkRange(const char* field, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
        fail(ErrorCode::InvalidArgument, "PassDesc::", field, " is ", value, "; it must be from ", least, " to ", most);
    }
}

const PassDesc& checked(const PassDesc& desc, const Device& gl) {
    checkRange("indexing", static_cast<int>(desc.indexing), 0, static_cast<int>(Indexing::Own));
    checkRange("submission", static_cast<int>(desc.submission), 0, static_cast<int>(Submission::Immediate));
    if (desc.indexBits != 16 && desc.indexBits != 32) {
        fail(ErrorCode::InvalidArgument, "PassDesc::indexBits is ", desc.indexBits, "; it must be 16 or 32");
    }
    checkRange("verticesPerPrimitive", desc.verticesPerPrimitive, 1, kLargestPrimitive);
    checkRange("indicesPerPrimitive", desc.indicesPerPrimitive, 1, kLargestPrimitive);
    checkRange("padding", desc.padding, 0, kLargestCell);
    for (int axis = 0; axis < 3; ++axis) checkRange("sectionSize", desc.sectionSize[axis], 1, kLargestCell);

    const DrawDataSlots& slots = desc.drawData;
    const int attributes = std::min(gl.integer(GL_MAX_VERTEX_ATTRIBS), gl.integer(GL_MAX_VERTEX_ATTRIB_BINDINGS));
    checkRange("drawData.offsetAttribute", slots.offsetAttribute, -1, attributes - 1);
    checkRange("drawData.wordAttribute", slots.wordAttribute, -1, attributes - 1);
    checkRange("drawData.storageBinding", slots.storageBinding, -1,
               gl.integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS) - 1);
    if (slots.offsetAttribute >= 0 && slots.offsetAttribute == slots.wordAttribute) {
        fail(ErrorCode::InvalidArgument, "the offset and the word are both at attribute ", slots.wordAttribute);
    }
    return desc;
}

}  // namespace

PassData::PassData(Core& core, Pass index, std::string_view name, const PassDesc& desc)
    : core_(core), index_(index), name_(name), desc_(checked(desc, core.gl)), groups_(core.gl) {}

void PassData::requireHost() const {
    if (role_ != PassRole::Host) fail(ErrorCode::InvalidArgument, "pass \"", name_, "\" belongs to a Terrain");
}

void PassData::configure(const PassDesc& desc) {
    requireHost();
    if (needs_.sections != 0) {
        fail(ErrorCode::OutOfOrder, "pass \"", name_, "\" holds ", needs_.sections, " sections; configure it empty");
    }
    desc_ = checked(desc, core_.gl);
    listSpoilt_ = false;
    list_.clear();
    listRegions_.clear();
    regions_.forgetAll();
    listCommands_ = 0;
    core_.endFrames();
}

void PassData::setBufferSize(std::uint32_t buffer, const BufferSize& size) {
    requireHost();
    if (buffer >= kMaxBuffers) fail(ErrorCode::FieldOverflow, "buffer ", buffer, "; the highest is ", kMaxBuffers - 1);
    if (buffer >= bufferSizes_.size()) bufferSizes_.resize(buffer + 1);
    if (size.vertices < bufferSizes_[buffer].vertices || size.indices < bufferSizes_[buffer].indices) {
        for (const auto& [key, slot] : slotsByKey) {
            const Record& record = core_.sections.record(slot);
            if (bufferOf(record) == buffer) checkAgainst(record, size);
        }
    }
    bufferSizes_[buffer] = size;
}

std::uint64_t PassData::elementsOf(const Record& record) const {
    const std::uint64_t length = record.posts[kFacingCount] - record.posts[0];
    return desc_.indexing == Indexing::Shared ? length / desc_.verticesPerPrimitive * desc_.indicesPerPrimitive
                                              : length;
}

void PassData::checkAgainst(const Record& record, const BufferSize& size) const {
    const bool own = desc_.indexing == Indexing::Own;
    const std::uint64_t end = record.posts[kFacingCount];
    const std::uint64_t vertices = record.base + (own ? std::uint64_t{end > record.posts[0]} : end);
    const std::uint64_t indices = own ? end : desc_.indexing == Indexing::Shared ? elementsOf(record) : 0;
    if (vertices > size.vertices || indices > size.indices) {
        fail(ErrorCode::RangePastBuffer, "a section needs ", vertices, " vertices and ", indices, " indices of buffer ",
             bufferOf(record), ", which holds ", size.vertices, " and ", size.indices);
    }
    if (vertices > INT32_MAX) {
        fail(ErrorCode::FieldOverflow, "a section ends at vertex ", vertices, "; a command reaches ", INT32_MAX);
    }
}

void PassData::check(const Record& record) const {
    const bool shared = desc_.indexing == Indexing::Shared;
    const auto multiple = static_cast<std::uint32_t>(shared ? desc_.verticesPerPrimitive : 3);
    for (int facing = 0; facing < kFacingCount; ++facing) {
        const std::uint32_t length = record.posts[facing + 1] - record.posts[facing];
        if (length % multiple != 0) {
            fail(ErrorCode::InvalidArgument, "facing ", facing, " is ", length, " long, which is no multiple of ",
                 multiple);
        }
    }
    const std::uint32_t length = record.posts[kFacingCount] - record.posts[0];
    if (shared && desc_.indexBits == 16 && length > UINT16_MAX + 1) {
        fail(ErrorCode::LimitExceeded, "a section has ", length, " vertices; a 16-bit pattern reaches ",
             UINT16_MAX + 1);
    }
    const std::uint32_t buffer = bufferOf(record);
    checkAgainst(record, buffer < bufferSizes_.size() ? bufferSizes_[buffer] : BufferSize{});
    if (sortsOnGpu() && buffer != 0) {
        fail(ErrorCode::InvalidArgument, "a retained sorted pass is one draw call, from buffer 0, not ", buffer,
             "; for several buffers, submit in immediate mode");
    }
}

void PassData::checkRoomForAnother() const {
    if (sortsOnGpu() && needs_.sections >= kMostSortedSections) {
        fail(ErrorCode::LimitExceeded, "a sorted pass holds at most ", kMostSortedSections, " sections");
    }
}

void PassData::enter(std::uint32_t slotIndex, Slot& slot, const Record& record) {
    if (bufferOf(record) >= needsByBuffer_.size()) needsByBuffer_.resize(bufferOf(record) + 1);
    for (CommandNeeds* needs : {&needs_, &needsByBuffer_[bufferOf(record)]}) {
        ++needs->sections;
        needs->commands += mostCommands(record);
    }
    ++sectionsByCommands_[mostCommands(record)];
    ++sectionsByElements_[elementsOf(record)];
    if (isRetained()) slot.entry = groups_.add(packEntry(slotIndex, 0, slot.facings), record, desc_.sectionSize);
}

void PassData::leave(const Slot& slot, const Record& record) {
    for (CommandNeeds* needs : {&needs_, &needsByBuffer_[bufferOf(record)]}) {
        --needs->sections;
        needs->commands -= mostCommands(record);
    }
    while (!needsByBuffer_.empty() && needsByBuffer_.back().sections == 0) needsByBuffer_.pop_back();
    --sectionsByCommands_[mostCommands(record)];
    const auto alike = sectionsByElements_.find(elementsOf(record));
    if (--alike->second == 0) sectionsByElements_.erase(alike);
    if (isRetained()) groups_.remove(slot.entry);
    listSpoilt_ = listSpoilt_ || slot.listNumber == listNumber_;
}

bool PassData::wantsDrawData() const {
    const DrawDataSlots& slots = desc_.drawData;
    return std::max({slots.offsetAttribute, slots.wordAttribute, slots.storageBinding}) >= 0;
}

std::uint32_t PassData::mostCommandsPerSection() const {
    auto most = static_cast<std::uint32_t>(sectionsByCommands_.size() - 1);
    while (most > 1 && sectionsByCommands_[most] == 0) --most;
    return most;
}

std::uint32_t PassData::largestElementCount() const {
    return sectionsByElements_.empty() ? 0 : static_cast<std::uint32_t>(sectionsByElements_.rbegin()->first);
}

}  // namespace terracull::detail
