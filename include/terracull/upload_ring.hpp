// Copies bytes into GL buffers through a fenced, persistently mapped ring, for hosts that keep one big buffer.
// Threads: the thread on which the context is current, the destructor included.
#pragma once

#include <terracull/context.hpp>
#include <terracull/error.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace terracull {

class TERRACULL_API UploadRing {
public:
    /// Throws UnsupportedContext or OutOfMemory.
    UploadRing(const GlLoader& loadGl, std::size_t capacityBytes);
    UploadRing(UploadRing&&) noexcept;
    UploadRing& operator=(UploadRing&&) noexcept;
    ~UploadRing();

    /// GL calls made after this one see the bytes. What finds no room in the ring goes through a temporary buffer;
    /// it waits only if the driver has no memory for that. Throws RangePastBuffer or, for a name that is no buffer,
    /// InvalidArgument, and GlFailed if GL refuses the copy, as it does into a buffer that is mapped.
    void upload(GlName buffer, std::size_t offsetBytes, std::span<const std::byte> bytes);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace terracull
