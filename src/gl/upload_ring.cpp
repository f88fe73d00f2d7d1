#include <terracull/upload_ring.hpp>

#include "common/fail.hpp"
#include "gl/error_watch.hpp"
#include "gl/staging_ring.hpp"

namespace terracull {

struct UploadRing::Impl {
    Impl(const GlLoader& loadGl, std::size_t bytes) : gl({.loadGl = loadGl}), ring(gl, bytes) {}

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
    const detail::ErrorWatch errors(impl_->gl);
    impl_->ring.upload(buffer, offsetBytes, bytes);
    errors.check("copying into the host's buffer");
}

}  // namespace terracull
