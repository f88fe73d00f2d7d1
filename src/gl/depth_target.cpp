#include "gl/depth_target.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"

namespace terracull::detail {
namespace {

bool hasStencil(TextureFormat format) {
    return format == TextureFormat::Depth24Stencil || format == TextureFormat::DepthFloatStencil;
}

TextureFormat formatLike(const HostDepth& depth, bool withStencil) {
    if (depth.isFloat) return withStencil ? TextureFormat::DepthFloatStencil : TextureFormat::DepthFloat;
    if (depth.bits == 24) return withStencil ? TextureFormat::Depth24Stencil : TextureFormat::Depth24;
    return depth.bits == 16 ? TextureFormat::Depth16 : TextureFormat::Depth32;
}

}  // namespace

void DepthTarget::fit(const Device& gl, const TextureDesc& desc, const char* label, bool attachStencil) {
    attachStencil = attachStencil && hasStencil(desc.format);
    if (attached_ && desc == texture_.desc() && attachStencil == stencilAttached_) return;
    attached_ = false;
    texture_.fit(gl, desc, label);

    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    // The framebuffer keeps its name, since the host may have it bound.
    if (!framebuffer_) framebuffer_ = createObject<Framebuffer>(gl, gl.CreateFramebuffers);
    gl.NamedFramebufferDrawBuffer(framebuffer(), GL_NONE);
    gl.NamedFramebufferReadBuffer(framebuffer(), GL_NONE);
    gl.NamedFramebufferTexture(framebuffer(), GL_DEPTH_ATTACHMENT, texture_.name(), 0);
    gl.NamedFramebufferTexture(framebuffer(), GL_STENCIL_ATTACHMENT, attachStencil ? texture_.name() : 0, 0);
    errors.check("making a framebuffer");
    if (gl.CheckNamedFramebufferStatus(framebuffer(), GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail(ErrorCode::GlFailed, gl.driver.renderer, " cannot draw into ", label, ", with ", desc.samples, " samples");
    }
    attached_ = true;
    stencilAttached_ = attachStencil;
}

// glClearNamedFramebufferfv does nothing on Intel's Windows driver, and would obey the host's scissor and depth mask.
void DepthTarget::clear(const Device& gl, float depth) const {
    if (!hasStencil(texture_.desc().format)) {
        return gl.ClearTexImage(texture_.name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    }
    const std::array<float, 2> withStencil{depth, 0.0F};
    gl.ClearTexImage(texture_.name(), 0, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, withStencil.data());
}

void DepthTarget::drawPixel(const Device& gl, const glm::ivec2& pixel, float depth,
                            std::optional<DrawingInto>& binding) const {
    binding.emplace(gl, framebuffer(), std::array{pixel.x, pixel.y, 1, 1});
    gl.ClearBufferfv(GL_DEPTH, 0, &depth);
}

void DepthCopy::blit(const Device& gl, GlName framebuffer, const Viewport& viewport) const {
    const Disabled scissor(gl, GL_SCISSOR_TEST, true);
    const Disabled discard(gl, GL_RASTERIZER_DISCARD);
    const glm::ivec2 end(viewport.x + viewport.width, viewport.y + viewport.height);
    // With as many samples at both ends, a blit copies each one.
    gl.BlitNamedFramebuffer(framebuffer, target_.framebuffer(), viewport.x, viewport.y, end.x, end.y, viewport.x,
                            viewport.y, end.x, end.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void DepthCopy::take(const Device& gl, GlName framebuffer, const HostDepth& depth, const Viewport& viewport,
                     const glm::ivec2& size, float farthest) {
    const Source source{{formatLike(depth, depth.formatHasStencil), size, viewport.samples}, depth.stencilIsAttached};
    if (accepted_ == source) {
        const ErrorWatch errors(gl);
        // Where a failure would go unseen, it must at least hide nothing.
        if (!gl.mayQuery) target_.clear(gl, farthest);
        blit(gl, framebuffer, viewport);
        if (!errors.sawFailure()) return;
    }

    // A blit needs the very same format at both ends (OpenGL 4.6, section 18.3.1). A window's can only be inferred
    // from its bit counts, and may hold a stencil that it does not show.
    accepted_.reset();
    for (const bool withStencil : {depth.formatHasStencil, !depth.formatHasStencil}) {
        target_.fit(gl, {formatLike(depth, withStencil), size, viewport.samples}, "terracull depth copy",
                    depth.stencilIsAttached);
        const ErrorWatch errors(gl, ErrorWatch::When::Always);
        const MutedDebugOutput muted(gl);
        blit(gl, framebuffer, viewport);
        if (errors.sawFailure()) continue;
        accepted_ = source;
        return;
    }
    fail(ErrorCode::UnusableDepth, gl.driver.renderer, " refused to copy the ", depth.bits,
         "-bit depth of framebuffer ", framebuffer, "; pass a depth texture, or use the prepass");
}

}  // namespace terracull::detail
