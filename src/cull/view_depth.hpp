// From the depth that a host names, in whatever form it has it, to a texture that shaders can read.
#pragma once

#include "cull/viewport_room.hpp"
#include "gl/depth_target.hpp"
#include "packing/layouts.hpp"

#include <array>

namespace terracull::detail {

/// A depth source that has been checked.
struct DepthInput {
    [[nodiscard]] bool needsResolve() const { return kind != TextureKind::Plain; }
    /// Tells a view's block what it will be tested against.
    void describeIn(layout::TcView& block, const Viewport& viewport) const;

    GlName texture = 0;  ///< 0: there is none.
    TextureKind kind = TextureKind::Plain;
    int layer = 0;
    float resolution = 0.0F;  ///< Depths closer than this may be stored as one.
};

class ViewDepth {
public:
    explicit ViewDepth(const Device& gl) : gl_(gl) {}

    /// Checks a source, and copies a framebuffer's depth. `frame` is the view's.
    /// Throws UnusableDepth, OutOfOrder, LimitExceeded or OutOfMemory.
    [[nodiscard]] DepthInput open(const DepthSource& source, const Camera& camera, const ViewportRoom& room,
                                  std::uint64_t frame);
    /// Clears the view's own depth target, and returns its framebuffer.
    [[nodiscard]] GlName beginPrepass(const Camera& camera, const ViewportRoom& room, std::uint64_t frame);

    [[nodiscard]] std::size_t bytes() const { return copy_.texture().bytes() + prepass_.texture().bytes(); }

private:
    /// What tells one source from another without asking GL.
    using Identity = std::array<std::uint32_t, 8>;
    struct Known {
        Identity identity{};
        HostDepth depth;
    };

    [[nodiscard]] HostDepth inspect(const DepthSource& source, const Viewport& viewport);

    const Device& gl_;
    DepthCopy copy_;
    DepthTarget prepass_;
    std::uint64_t prepassFrame_ = 0;
    // Only for a host that has opted out of queries, since GL reuses names. Such a host may rotate a few targets.
    std::array<Known, 4> known_;
};

}  // namespace terracull::detail
