#include "gl/staging_ring.hpp"

#include "common/fail.hpp"

#include <algorithm>
#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::size_t kAlignment = 16;
constexpr std::size_t kLeastRingBytes = 1024;
constexpr std::size_t kFirstSegments = 8;
// A ring that has grown keeps room for so many of its busiest frames.
constexpr std::size_t kFramesInFlight = 8;

std::size_t checkedSize(std::size_t bytes) {
    if (bytes < kLeastRingBytes) {
        fail(ErrorCode::InvalidArgument, "a staging ring of ", bytes, " bytes; the least is ", kLeastRingBytes);
    }
    return bytes / kLeastRingBytes * kLeastRingBytes;
}

}  // namespace

StagingRing::Segment::Segment(const Device& gl, std::size_t bytes)
    : memory(gl, "terracull staging ring", bytes, MappedBuffer::Access::Write) {}

StagingRing::StagingRing(const Device& gl, std::size_t bytes, std::size_t mostBytes)
    : gl_(gl), leastBytes_(checkedSize(bytes)), mostBytes_(mostBytes) {
    startAfresh(leastBytes_);
}

// GL keeps a deleted buffer until the copies from it are done, so a segment can be dropped at any time.
void StagingRing::startAfresh(std::size_t bytes) {
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < kFirstSegments; ++i) segments.emplace_back(gl_, bytes / kFirstSegments);
    segments_ = std::move(segments);
    usedBytes_ = 0;
}

bool StagingRing::addSegment() {
    const std::size_t mostBytes = std::max(mostBytes_, leastBytes_);
    try {
        Segment added(gl_, std::min(bytes() / 2, mostBytes / kFirstSegments) / kAlignment * kAlignment);
        while (bytes() + added.bytes() > mostBytes) segments_.erase(segments_.begin());
        segments_.insert(segments_.begin(), std::move(added));
        return true;
    } catch (...) {
        return false;
    }
}

bool StagingRing::nextIsInUse() const {
    const Fence& next = segments_.front().inUse;
    return next && !next.hasSignalled();
}

bool StagingRing::uploadAround(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) const {
    try {
        Buffer(gl_, "terracull upload", bytes.size(), bytes.data()).copyTo(target, 0, offsetBytes, bytes.size());
        return true;
    } catch (const Error&) {
        return false;
    }
}

void StagingRing::advance() {
    segments_.back().inUse = Fence(gl_);
    // A host that is loading may not flush for a long time, and the segment would stay in use until it did.
    gl_.Flush();
    if (nextIsInUse() && !addSegment()) gl_.Finish();
    std::rotate(segments_.begin(), segments_.begin() + 1, segments_.end());
    usedBytes_ = 0;
}

void StagingRing::upload(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) {
    frameBytes_ += bytes.size();
    while (!bytes.empty()) {
        if (usedBytes_ >= segments_.back().bytes()) {
            if (mostBytes_ == 0 && nextIsInUse() && uploadAround(target, offsetBytes, bytes)) return;
            advance();
        }
        const MappedBuffer& current = segments_.back().memory;
        const std::size_t part = std::min(bytes.size(), current.buffer.bytes() - usedBytes_);
        std::memcpy(current.data + usedBytes_, bytes.data(), part);
        current.buffer.copyTo(target, usedBytes_, offsetBytes, part);
        usedBytes_ += roundUp(part, kAlignment);
        offsetBytes += part;
        bytes = bytes.subspan(part);
    }
}

void StagingRing::endFrame() noexcept {
    busiestFrame_.note(std::exchange(frameBytes_, 0));
    if (!busiestFrame_.endFrame()) return;
    const std::size_t enough = std::max(leastBytes_, roundUp(kFramesInFlight * busiestFrame_.get(), kLeastRingBytes));
    try {
        if (bytes() > enough + enough / 4) startAfresh(enough);
    } catch (...) {
        // Too large is still correct.
    }
}

std::size_t StagingRing::bytes() const {
    std::size_t total = 0;
    for (const Segment& segment : segments_) total += segment.bytes();
    return total;
}

}  // namespace terracull::detail
