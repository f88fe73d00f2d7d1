#include "gl/staging_ring.hpp"

#include "common/fail.hpp"

#include <algorithm>
#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::size_t kAlignment = 16;
constexpr std::size_t kLeastRingBytes = 1024;

std::size_t checkedSize(std::size_t bytes) {
    if (bytes < kLeastRingBytes) {
        fail(ErrorCode::InvalidArgument, "a staging ring of ", bytes, " bytes; the least is ", kLeastRingBytes);
    }
    return bytes / kLeastRingBytes * kLeastRingBytes;
}

}  // namespace

StagingRing::StagingRing(const Device& gl, std::size_t bytes)
    : gl_(gl), ring_(gl, "terracull staging ring", checkedSize(bytes), MappedBuffer::Access::Write) {}

bool StagingRing::uploadAround(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) const {
    try {
        Buffer(gl_, "terracull upload", bytes.size(), bytes.data()).copyTo(target, 0, offsetBytes, bytes.size());
        return true;
    } catch (const Error&) {
        return false;
    }
}

void StagingRing::upload(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) {
    const std::size_t segmentBytes = ring_.buffer.bytes() / kSegments;
    while (!bytes.empty()) {
        if (usedBytes_ == segmentBytes) {
            const Fence& next = fences_[(segment_ + 1) % kSegments];
            if (next && !next.hasSignalled()) {
                if (uploadAround(target, offsetBytes, bytes)) return;
                gl_.Finish();
            }
            fences_[segment_] = Fence(gl_);
            // A host that is loading may not flush for a long time, and the segment would stay in use until it did.
            gl_.Flush();
            segment_ = (segment_ + 1) % kSegments;
            usedBytes_ = 0;
        }
        const std::size_t part = std::min(bytes.size(), segmentBytes - usedBytes_);
        const std::size_t at = segment_ * segmentBytes + usedBytes_;
        std::memcpy(ring_.data + at, bytes.data(), part);
        ring_.buffer.copyTo(target, at, offsetBytes, part);
        usedBytes_ += roundUp(part, kAlignment);
        offsetBytes += part;
        bytes = bytes.subspan(part);
    }
}

}  // namespace terracull::detail
