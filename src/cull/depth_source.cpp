// Checks the depth that the host names. Nothing about it is remembered, since GL reuses names.
#include "common/fail.hpp"
#include "cull/core.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

template <typename... Parts>
[[noreturn]] void unusable(const Parts&... parts) {
    fail(ErrorCode::UnusableDepth, parts...);
}

float resolutionOf(const ClipConvention& clip, bool isFloat, int bits) {
    // Only reversed float depth from 0 to 1 is stored as computed. The rest is rounded at the scale of 1 on the way.
    if (isFloat) return clip.reversed && clip.zeroToOne ? 0.0F : 0x1p-22F;
    return std::ldexp(2.0F, -bits) + 0x1p-22F;
}

void requireFit(const Viewport& viewport, int width, int height, int samples) {
    if (viewport.x + viewport.width > width || viewport.y + viewport.height > height) {
        unusable("the depth is ", width, "x", height, ", and the viewport reaches ", viewport.x + viewport.width, "x",
                 viewport.y + viewport.height);
    }
    if (std::max(samples, 1) != viewport.samples) {
        unusable("the depth has ", std::max(samples, 1), " samples, and Viewport::samples is ", viewport.samples);
    }
}

DepthInput openTexture(const ViewState& view, GLuint texture, int layer) {
    const Device& gl = view.core.gl;
    if (gl.IsTexture(texture) == GL_FALSE) unusable(texture, " is not a texture");
    const auto parameter = [&](GLenum name) {
        GLint value = 0;
        gl.GetTextureParameteriv(texture, name, &value);
        return value;
    };
    const auto ofLevel = [&](GLenum name) {
        GLint value = 0;
        gl.GetTextureLevelParameteriv(texture, 0, name, &value);
        return value;
    };
    const int bits = ofLevel(GL_TEXTURE_DEPTH_SIZE);
    if (bits == 0) unusable("texture ", texture, " has no depth at level 0");
    const auto target = static_cast<GLenum>(parameter(GL_TEXTURE_TARGET));
    const bool multisampled = target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    if (!multisampled && target != GL_TEXTURE_2D && target != GL_TEXTURE_2D_ARRAY) {
        unusable("texture ", texture, " is not a 2D texture or an array of them; pass its framebuffer");
    }
    if (parameter(GL_TEXTURE_BASE_LEVEL) != 0 || parameter(GL_TEXTURE_SWIZZLE_R) != GL_RED ||
        parameter(GL_DEPTH_STENCIL_TEXTURE_MODE) != GL_DEPTH_COMPONENT) {
        unusable("texture ", texture, " has a base level, a swizzle or a stencil mode that hides its depth");
    }
    const int layers = ofLevel(GL_TEXTURE_DEPTH);
    if (layer < 0 || layer >= layers) unusable("layer ", layer, " of a texture with ", layers);
    requireFit(view.camera.viewport, ofLevel(GL_TEXTURE_WIDTH), ofLevel(GL_TEXTURE_HEIGHT),
               ofLevel(GL_TEXTURE_SAMPLES));
    return {texture, target, layer, resolutionOf(view.camera.clip, ofLevel(GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT, bits)};
}

// A blit needs the very same format at both ends.
GLenum formatOf(bool isFloat, int depthBits, bool hasStencil) {
    if (isFloat) return hasStencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (depthBits == 24) return hasStencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return depthBits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

TextureDesc coveringViewport(const Viewport& viewport, GLenum format) {
    return {.format = format,
            .size = glm::max(glm::ivec2(viewport.x + viewport.width, viewport.y + viewport.height), 1),
            .samples = viewport.samples};
}

glm::ivec2 sizeOfAttachment(const Device& gl, GLint type, GLuint name, GLint level) {
    glm::ivec2 size(INT32_MAX);  // GL does not say how large the window is.
    if (type == GL_RENDERBUFFER) {
        gl.GetNamedRenderbufferParameteriv(name, GL_RENDERBUFFER_WIDTH, &size.x);
        gl.GetNamedRenderbufferParameteriv(name, GL_RENDERBUFFER_HEIGHT, &size.y);
    } else if (type == GL_TEXTURE) {
        gl.GetTextureLevelParameteriv(name, level, GL_TEXTURE_WIDTH, &size.x);
        gl.GetTextureLevelParameteriv(name, level, GL_TEXTURE_HEIGHT, &size.y);
    }
    return size;
}

DepthInput copyFramebuffer(ViewState& view, GLuint framebuffer) {
    const Device& gl = view.core.gl;
    const Viewport& viewport = view.camera.viewport;
    if (framebuffer != 0 && gl.IsFramebuffer(framebuffer) == GL_FALSE) unusable(framebuffer, " is not a framebuffer");
    if (gl.CheckNamedFramebufferStatus(framebuffer, GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        unusable("framebuffer ", framebuffer, " is not complete");
    }
    const auto attachment = [&](GLenum name) {
        GLint value = 0;
        gl.GetNamedFramebufferAttachmentParameteriv(framebuffer, framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
                                                    name, &value);
        return value;
    };
    const GLint type = attachment(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE) unusable("framebuffer ", framebuffer, " has no depth");
    const glm::ivec2 size =
        sizeOfAttachment(gl, type, framebuffer == 0 ? 0 : attachment(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME),
                         type == GL_TEXTURE ? attachment(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) : 0);
    GLint samples = 0;
    gl.GetNamedFramebufferParameteriv(framebuffer, GL_SAMPLES, &samples);
    requireFit(viewport, size.x, size.y, samples);

    const GLenum format = formatOf(attachment(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT,
                                   attachment(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                                   attachment(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) != 0);
    DepthTargets::Target& copy = view.depth.copy;
    copy.fit(gl, coveringViewport(viewport, format), "terracull depth copy");
    const Disabled scissor(gl, GL_SCISSOR_TEST, true);
    const Disabled discard(gl, GL_RASTERIZER_DISCARD);
    const glm::ivec2 end = copy.texture.desc().size;
    // With as many samples at both ends, a blit copies each one.
    gl.BlitNamedFramebuffer(framebuffer, copy.framebuffer.name(), viewport.x, viewport.y, end.x, end.y, viewport.x,
                            viewport.y, end.x, end.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return openTexture(view, copy.texture.name(), 0);
}

}  // namespace

void DepthTargets::Target::fit(const Device& gl, const TextureDesc& desc, const char* label) {
    if (!texture.fit(gl, desc, label)) return;
    // The framebuffer keeps its name, since the host may have it bound.
    if (!framebuffer) {
        GLuint name = 0;
        gl.CreateFramebuffers(1, &name);
        framebuffer = {gl, name};
        gl.NamedFramebufferDrawBuffer(name, GL_NONE);
        gl.NamedFramebufferReadBuffer(name, GL_NONE);
    }
    gl.NamedFramebufferTexture(framebuffer.name(), GL_DEPTH_ATTACHMENT, texture.name(), 0);
}

DepthInput openDepth(ViewState& view, const DepthSource& source) {
    switch (source.kind) {
        case DepthSource::Kind::None: return {};
        case DepthSource::Kind::Texture: return openTexture(view, source.name, source.layer);
        case DepthSource::Kind::Framebuffer: return copyFramebuffer(view, source.name);
        case DepthSource::Kind::Prepass: {
            if (view.depth.prepassFrame != view.frame) {
                fail(ErrorCode::OutOfOrder, "View::beginPrepass() has not been called in this frame");
            }
            DepthInput input = openTexture(view, view.depth.prepass.texture.name(), 0);
            // The host's own depth may be coarser than this one, and tie where this does not.
            input.resolution = resolutionOf(view.camera.clip, false, 24);
            return input;
        }
    }
    unusable("DepthSource::kind is ", static_cast<int>(source.kind));
}

GLuint beginPrepass(ViewState& view) {
    view.requireCulled(kEarly, "beginPrepass()");
    const Device& gl = view.core.gl;
    DepthTargets::Target& prepass = view.depth.prepass;
    prepass.fit(gl, coveringViewport(view.camera.viewport, GL_DEPTH_COMPONENT32F), "terracull prepass");

    const float farthest = view.camera.clip.reversed ? 0.0F : 1.0F;
    const Disabled scissor(gl, GL_SCISSOR_TEST, true);
    const Disabled discard(gl, GL_RASTERIZER_DISCARD);
    const GLint writes = gl.integer(GL_DEPTH_WRITEMASK);
    gl.DepthMask(GL_TRUE);
    gl.ClearNamedFramebufferfv(prepass.framebuffer.name(), GL_DEPTH, 0, &farthest);
    gl.DepthMask(static_cast<GLboolean>(writes));
    view.depth.prepassFrame = view.frame;
    return prepass.framebuffer.name();
}

}  // namespace terracull::detail
