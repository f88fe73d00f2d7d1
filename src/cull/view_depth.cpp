#include "cull/view_depth.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::detail {
namespace {

float resolutionOf(const ClipConvention& clip, bool isFloat, int bits) {
    // Only reversed float depth from 0 to 1 is stored as computed. The rest is rounded at the scale of 1 on the way.
    if (isFloat) return clip.reversed && clip.zeroToOne ? 0.0F : 0x1p-22F;
    return std::ldexp(2.0F, -bits) + 0x1p-22F;
}

float farthestOf(const ClipConvention& clip) {
    return clip.reversed ? 0.0F : 1.0F;
}

void requireFit(const Viewport& viewport, const HostDepth& depth) {
    if (viewport.x + viewport.width > depth.size.x || viewport.y + viewport.height > depth.size.y) {
        fail(ErrorCode::UnusableDepth, "the depth is ", depth.size.x, "x", depth.size.y, ", and the viewport reaches ",
             viewport.x + viewport.width, "x", viewport.y + viewport.height);
    }
    if (depth.samples != viewport.samples) {
        fail(ErrorCode::UnusableDepth, "the depth has ", depth.samples, " samples, and Viewport::samples is ",
             viewport.samples);
    }
}

}  // namespace

void DepthInput::describeIn(layout::TcView& block, const Viewport& viewport) const {
    if (texture != 0) block.flags |= layout::tcHasDepth;
    block.nearnessMargin += resolution;
    block.depthOffset = needsResolve() ? glm::ivec2(0) : glm::ivec2(viewport.x, viewport.y);
}

HostDepth ViewDepth::inspect(const DepthSource& source, const Viewport& viewport) {
    const auto word = [](auto value) { return static_cast<std::uint32_t>(value); };
    const Identity identity{word(source.kind), source.name,          source.revision,       word(viewport.x),
                            word(viewport.y),  word(viewport.width), word(viewport.height), word(viewport.samples)};
    const auto known = std::ranges::find(known_, identity, &Known::identity);
    if (known != known_.end()) return known->depth;

    const HostDepth depth = source.kind == DepthSource::Kind::Texture ? inspectDepthTexture(gl_, source.name)
                                                                      : inspectFramebufferDepth(gl_, source.name);
    requireFit(viewport, depth);
    if (!gl_.mayQuery) {
        // What was known of this name may be of storage that it no longer has. Failing that, the oldest goes.
        const auto sameName = [&](const Known& other) {
            return other.identity[0] == identity[0] && other.identity[1] == identity[1];
        };
        const auto replaced = std::find_if(known_.begin(), known_.end() - 1, sameName);
        std::rotate(known_.begin(), replaced, replaced + 1);
        known_[0] = {identity, depth};
    }
    return depth;
}

DepthInput ViewDepth::open(const DepthSource& source, const Camera& camera, const ViewportRoom& room,
                           std::uint64_t frame) {
    switch (source.kind) {
        case DepthSource::Kind::None: return {};
        case DepthSource::Kind::Texture: {
            const HostDepth depth = inspect(source, camera.viewport);
            if (source.layer < 0 || source.layer >= depth.layers) {
                fail(ErrorCode::UnusableDepth, "layer ", source.layer, " of a texture with ", depth.layers);
            }
            return {source.name, depth.kind, source.layer, resolutionOf(camera.clip, depth.isFloat, depth.bits)};
        }
        case DepthSource::Kind::Framebuffer: {
            const HostDepth depth = inspect(source, camera.viewport);
            copy_.take(gl_, source.name, depth, camera.viewport, room.corner(), farthestOf(camera.clip));
            const Texture& copy = copy_.texture();
            return {copy.name(), copy.kind(), 0, resolutionOf(camera.clip, depth.isFloat, depth.bits)};
        }
        case DepthSource::Kind::Prepass:
            if (prepassFrame_ != frame) {
                fail(ErrorCode::OutOfOrder, "View::beginPrepass() has not been called in this frame");
            }
            // The host's own depth may be coarser than this one, and tie where this does not.
            return {prepass_.texture().name(), prepass_.texture().kind(), 0, resolutionOf(camera.clip, false, 24)};
    }
    fail(ErrorCode::UnusableDepth, "DepthSource::kind is ", static_cast<int>(source.kind));
}

GlName ViewDepth::beginPrepass(const Camera& camera, const ViewportRoom& room, std::uint64_t frame) {
    const ErrorWatch errors(gl_);
    prepass_.fit(gl_, {TextureFormat::DepthFloat, room.corner(), camera.viewport.samples}, "terracull prepass");
    prepass_.clear(gl_, farthestOf(camera.clip));
    errors.check("clearing the prepass");
    prepassFrame_ = frame;
    return prepass_.framebuffer();
}

}  // namespace terracull::detail
