#include "gl/staging_ring.hpp"

#include "common/fail.hpp"

#include <terracull/upload_ring.hpp>

#include <algorithm>
#include <cstring>

namespace terracull {
namespace detail {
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
    : gl_(gl), ring_(gl, "terracull staging ring", checkedSize(bytes), GL_MAP_WRITE_BIT) {}

bool StagingRing::uploadAround(GLuint target, std::size_t offsetBytes, std::span<const std::byte> bytes) const {
    try {
        Buffer(gl_, "terracull upload", bytes.size(), 0, bytes.data()).copyTo(target, 0, offsetBytes, bytes.size());
        return true;
    } catch (const Error&) {
        return false;
    }
}

void StagingRing::upload(GLuint target, std::size_t offsetBytes, std::span<const std::byte> bytes) {
    const std::size_t segmentBytes = ring_.buffer.bytes() / kSegments;
    while (!bytes.empty()) {
        if (usedBytes_ == segmentBytes) {
            const Fence& next = fences_[(segment_ + 1) % kSegments];
            if (next && !gl_.hasSignalled(next.name())) {
                if (uploadAround(target, offsetBytes, bytes)) return;
                gl_.Finish();
            }
            fences_[segment_] = insertFence(gl_);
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

}  // namespace detail

struct UploadRing::Impl {
    Impl(const GlLoader& loadGl, std::size_t bytes) : gl(loadGl), ring(gl, bytes) {}

    detail::Device gl;
    detail::StagingRing ring;
};

UploadRing::UploadRing(const GlLoader& loadGl, std::size_t capacityBytes)
    : impl_(std::make_unique<Impl>(loadGl, capacityBytes)) {}
UploadRing::UploadRing(UploadRing&&) noexcept = default;
UploadRing& UploadRing::operator=(UploadRing&&) noexcept = default;
UploadRing::~UploadRing() = default;

void UploadRing::upload(GlName buffer, std::size_t offsetBytes, std::span<const std::byte> bytes) {
    using detail::fail;
    if (!impl_) fail(ErrorCode::StaleHandle, "the upload ring was moved from");
    if (impl_->gl.IsBuffer(buffer) == GL_FALSE) fail(ErrorCode::InvalidArgument, buffer, " is not a buffer");
    GLint64 queried = 0;
    impl_->gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &queried);
    const auto size = static_cast<std::size_t>(queried);
    if (offsetBytes > size || bytes.size() > size - offsetBytes) {
        fail(ErrorCode::RangePastBuffer, bytes.size(), " bytes at ", offsetBytes, " end past a buffer of ", size);
    }
    impl_->ring.upload(buffer, offsetBytes, bytes);
}

}  // namespace terracull
