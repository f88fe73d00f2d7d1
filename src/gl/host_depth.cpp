#include "gl/host_depth.hpp"

#include "common/fail.hpp"
#include "gl/saved_state.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

// Every target that can hold depth (OpenGL 4.6, section 8.5).
constexpr std::array<GLenum, 9> kDepthTargets{GL_TEXTURE_2D,
                                              GL_TEXTURE_2D_ARRAY,
                                              GL_TEXTURE_2D_MULTISAMPLE,
                                              GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
                                              GL_TEXTURE_RECTANGLE,
                                              GL_TEXTURE_1D,
                                              GL_TEXTURE_1D_ARRAY,
                                              GL_TEXTURE_CUBE_MAP,
                                              GL_TEXTURE_CUBE_MAP_ARRAY};

GLint textureParameter(const Device& gl, GLuint texture, GLenum name) {
    GLint value = 0;
    gl.GetTextureParameteriv(texture, name, &value);
    return value;
}

GLint levelParameter(const Device& gl, GLuint texture, GLint level, GLenum name) {
    GLint value = 0;
    gl.GetTextureLevelParameteriv(texture, level, name, &value);
    return value;
}

/// glBindTextureUnit takes a texture of any target, and the bindings then show which it was.
GLenum targetByBinding(const Device& gl, GLuint texture) {
    const SavedActiveTexture active(gl);
    gl.ActiveTexture(GL_TEXTURE0);
    std::array<GLuint, kDepthTargets.size()> before{};
    for (std::size_t i = 0; i < before.size(); ++i) {
        before[i] = gl.integer(bindingOfTexture(kDepthTargets[i]));
        if (before[i] == texture) return kDepthTargets[i];
    }
    gl.BindTextureUnit(0, texture);
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (static_cast<GLuint>(gl.integer(bindingOfTexture(kDepthTargets[i]))) != texture) continue;
        gl.BindTexture(kDepthTargets[i], before[i]);
        return kDepthTargets[i];
    }
    return GL_NONE;
}

}  // namespace

HostDepth inspectDepthTexture(const Device& gl, GlName texture) {
    if (gl.IsTexture(texture) == GL_FALSE) fail(ErrorCode::UnusableDepth, texture, " is not a texture");
    const auto ofLevel = [&](GLenum name) { return levelParameter(gl, texture, 0, name); };
    const int bits = ofLevel(GL_TEXTURE_DEPTH_SIZE);
    if (bits == 0) fail(ErrorCode::UnusableDepth, "texture ", texture, " has no depth at level 0");

    const GLenum target = gl.driver.findTextureTargetByBinding ? targetByBinding(gl, texture)
                                                               : textureParameter(gl, texture, GL_TEXTURE_TARGET);
    if (target != GL_TEXTURE_2D && target != GL_TEXTURE_2D_ARRAY && target != GL_TEXTURE_2D_MULTISAMPLE &&
        target != GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
        fail(ErrorCode::UnusableDepth, "texture ", texture,
             " is not a 2D texture or an array of them; pass its framebuffer");
    }
    if (textureParameter(gl, texture, GL_TEXTURE_BASE_LEVEL) != 0 ||
        textureParameter(gl, texture, GL_TEXTURE_SWIZZLE_R) != GL_RED ||
        textureParameter(gl, texture, GL_DEPTH_STENCIL_TEXTURE_MODE) != GL_DEPTH_COMPONENT) {
        fail(ErrorCode::UnusableDepth, "texture ", texture,
             " has a base level, a swizzle or a stencil mode that hides its depth");
    }
    return {.size = {ofLevel(GL_TEXTURE_WIDTH), ofLevel(GL_TEXTURE_HEIGHT)},
            .samples = std::max(ofLevel(GL_TEXTURE_SAMPLES), 1),
            .bits = bits,
            .isFloat = ofLevel(GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT,
            .kind = static_cast<TextureKind>(target),
            .layers = ofLevel(GL_TEXTURE_DEPTH)};
}

HostDepth inspectFramebufferDepth(const Device& gl, GlName framebuffer) {
    const bool isWindow = framebuffer == 0;
    if (!isWindow && gl.IsFramebuffer(framebuffer) == GL_FALSE) {
        fail(ErrorCode::UnusableDepth, framebuffer, " is not a framebuffer");
    }
    if (gl.CheckNamedFramebufferStatus(framebuffer, GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail(ErrorCode::UnusableDepth, "framebuffer ", framebuffer, " is not complete");
    }
    const auto of = [&](GLenum attachment, GLenum name) {
        GLint value = 0;
        gl.GetNamedFramebufferAttachmentParameteriv(framebuffer, attachment, name, &value);
        return value;
    };
    const GLenum depth = isWindow ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLenum stencil = isWindow ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
    const GLint type = of(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE) fail(ErrorCode::UnusableDepth, "framebuffer ", framebuffer, " has no depth");

    HostDepth found{.size = glm::ivec2(INT32_MAX),
                    .bits = of(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                    .isFloat = of(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT,
                    .stencilIsAttached = of(stencil, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE &&
                                         of(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) != 0};
    gl.GetNamedFramebufferParameteriv(framebuffer, GL_SAMPLES, &found.samples);
    found.samples = std::max(found.samples, 1);
    // A window's stencil shares its depth's image. Otherwise the image itself knows, whatever is attached of it.
    GLint stencilBits = found.stencilIsAttached ? 8 : 0;
    if (type == GL_RENDERBUFFER) {
        const GLuint image = of(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
        gl.GetNamedRenderbufferParameteriv(image, GL_RENDERBUFFER_WIDTH, &found.size.x);
        gl.GetNamedRenderbufferParameteriv(image, GL_RENDERBUFFER_HEIGHT, &found.size.y);
        gl.GetNamedRenderbufferParameteriv(image, GL_RENDERBUFFER_STENCIL_SIZE, &stencilBits);
    } else if (type == GL_TEXTURE) {
        const GLuint image = of(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
        const GLint level = of(depth, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        found.size = {levelParameter(gl, image, level, GL_TEXTURE_WIDTH),
                      levelParameter(gl, image, level, GL_TEXTURE_HEIGHT)};
        stencilBits = levelParameter(gl, image, level, GL_TEXTURE_STENCIL_SIZE);
    }
    found.formatHasStencil = stencilBits != 0;
    return found;
}

}  // namespace terracull::detail
