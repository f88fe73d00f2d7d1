#pragma once

#include "gl/buffer.hpp"
#include "gl/fence.hpp"

#include <array>
#include <span>

namespace terracull::detail {

/// A mapped buffer used as a ring of segments, each fenced as it is left and reused only once that fence has passed.
class StagingRing {
public:
    /// Throws InvalidArgument or OutOfMemory.
    StagingRing(const Device& gl, std::size_t bytes);

    /// What finds no room goes through a temporary buffer. It waits only if the driver has no memory for that.
    void upload(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes);

    template <typename T>
    void upload(const Buffer& target, std::size_t firstElement, std::span<const T> elements) {
        upload(target.name(), firstElement * sizeof(T), std::as_bytes(elements));
    }

    [[nodiscard]] std::size_t bytes() const { return ring_.buffer.bytes(); }

private:
    static constexpr std::size_t kSegments = 8;

    [[nodiscard]] bool uploadAround(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) const;

    const Device& gl_;
    MappedBuffer ring_;
    std::array<Fence, kSegments> fences_;
    std::size_t segment_ = 0;
    std::size_t usedBytes_ = 0;  // Of the current segment.
};

}  // namespace terracull::detail
