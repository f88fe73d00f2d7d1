#include "gl/buffer.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

// Small buffers are not worth growing in small steps, or shrinking.
constexpr std::size_t kLeastBytes = 4096;
// A buffer that doubles allocates twice its last size in all. By quarters it is five times, with less left unused.
constexpr std::size_t kCheapSpareBytes = std::size_t{640} << 10;
// Drivers round the least size of a storage block up to this.
constexpr std::size_t kBlockGranule = 16;
constexpr GLbitfield kStaysMapped = GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

}  // namespace

Buffer::Buffer(const Device& gl, const char* label, std::size_t bytes, const void* data, GLbitfield flags)
    : gl_(&gl), label_(label), bytes_(bytes) {
    if (bytes == 0) return;
    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    object_ = createObject<decltype(object_)>(gl, gl.CreateBuffers);
    gl.NamedBufferStorage(name(), static_cast<GLsizeiptr>(bytes), data, flags);
    // A no-error context need not say that it failed, so the size is checked too.
    GLint64 size = 0;
    gl.GetNamedBufferParameteri64v(name(), GL_BUFFER_SIZE, &size);
    if (errors.sawFailure() || static_cast<std::size_t>(size) != bytes) {
        fail(ErrorCode::OutOfMemory, "the driver refused ", bytes, " bytes for ", label);
    }
    gl.ObjectLabel(GL_BUFFER, name(), -1, label);
}

void Buffer::fit(std::size_t bytes, Contents contents, std::size_t mostBytes) {
    const bool grows = bytes > bytes_;
    if (!grows && bytes_ <= std::max(2 * bytes, 16 * kLeastBytes)) return;
    const std::size_t limit = gl_->driver.maxStorageBlockBytes;
    if (bytes > limit) {
        fail(ErrorCode::LimitExceeded, label_, " would need ", bytes, " bytes; a storage block holds ", limit);
    }
    const std::size_t spare = std::max(bytes / 4, grows ? std::min(bytes * 7 / 8, kCheapSpareBytes) : 0);
    const std::size_t most = roundUp(std::clamp(mostBytes, bytes, limit), kBlockGranule);
    const std::size_t size = std::min({roundUp(bytes + spare + 1, kLeastBytes), limit, most});
    try {
        *this = contents == Contents::Lost ? Buffer(*gl_, label_, size) : resized(size, contents);
    } catch (...) {
        if (grows) throw;
    }
}

Buffer Buffer::resized(std::size_t bytes, Contents contents, std::size_t keptBytes) const {
    const ErrorWatch errors(*gl_, ErrorWatch::When::Always);
    Buffer other(*gl_, label_, bytes);
    if (contents == Contents::KeptThenZero) other.clear(bytes);
    copyTo(other.name(), 0, 0, std::min({bytes, bytes_, keptBytes}));
    errors.check("moving a buffer");
    return other;
}

void Buffer::clear(std::size_t bytes) const {
    if (bytes == 0) return;
    gl_->ClearNamedBufferSubData(name(), GL_R32UI, 0, static_cast<GLsizeiptr>(bytes), GL_RED_INTEGER, GL_UNSIGNED_INT,
                                 nullptr);
}

void Buffer::copyTo(GlName target, std::size_t from, std::size_t to, std::size_t bytes) const {
    if (bytes == 0) return;
    gl_->CopyNamedBufferSubData(name(), target, static_cast<GLintptr>(from), static_cast<GLintptr>(to),
                                static_cast<GLsizeiptr>(bytes));
}

void Buffer::read(std::span<std::byte> start) const {
    gl_->GetNamedBufferSubData(name(), 0, static_cast<GLsizeiptr>(start.size()), start.data());
}

void bindRange(const Device& gl, GLenum target, GLuint index, const BufferRange& range) {
    if (range.bytes == 0) return gl.BindBufferBase(target, index, range.name);
    gl.BindBufferRange(target, index, range.name, static_cast<GLintptr>(range.offsetBytes),
                       static_cast<GLsizeiptr>(range.bytes));
}

MappedBuffer::MappedBuffer(const Device& gl, const char* label, std::size_t bytes, Access access)
    : buffer(gl, label, bytes, nullptr, static_cast<GLbitfield>(access) | kStaysMapped | GL_CLIENT_STORAGE_BIT) {
    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    data = static_cast<std::byte*>(gl.MapNamedBufferRange(buffer.name(), 0, static_cast<GLsizeiptr>(bytes),
                                                          static_cast<GLbitfield>(access) | kStaysMapped));
    if (errors.sawFailure() || data == nullptr) {
        fail(ErrorCode::OutOfMemory, "the driver could not map ", bytes, " bytes for ", label);
    }
}

}  // namespace terracull::detail
