// Sends many small pieces to the GPU in few calls. Neighbours share a copy, and where there are many pieces even so,
// one dispatch spreads them over their buffer.
#pragma once

#include "gl/compute.hpp"
#include "gl/staging_ring.hpp"

namespace terracull::detail {

class Uploader {
public:
    Uploader(const Device& gl, StagingRing& ring)
        : gl_(gl),
          ring_(ring),
          scatter_(gl, {cullShader("gl/scatter.comp")}),
          scratch_(gl, "terracull scattered uploads") {}

    /// Drops what has been added.
    void begin() noexcept { pieces_.clear(); }
    /// `bytes` must last until they are sent. No two pieces may overlap.
    void add(const Buffer& target, std::size_t offsetBytes, std::span<const std::byte> bytes);
    /// With `defaults` it may dispatch, and so borrows what Compute does. Throws ShaderFailed.
    void send(const ComputeDefaults* defaults = nullptr);
    /// Gives back the memory of a burst, after a while.
    void endFrame();

    [[nodiscard]] std::size_t bytes() const { return scratch_.bytes(); }

private:
    struct Piece {
        const Buffer* target;
        std::size_t offsetBytes;
        std::span<const std::byte> bytes;
    };

    /// These take the pieces of one buffer, in order.
    [[nodiscard]] bool isWorthScattering(std::span<const Piece> pieces) const;
    void copy(std::span<const Piece> pieces);
    /// False if there is no memory for that.
    [[nodiscard]] bool scatter(Compute& compute, std::span<const Piece> pieces);

    const Device& gl_;
    StagingRing& ring_;
    Program scatter_;
    Buffer scratch_;
    std::size_t scratchUsed_ = 0;  // In one send().
    RecentPeak mostScratch_;
    std::vector<Piece> pieces_;
    std::vector<std::byte> joined_;
};

}  // namespace terracull::detail
