#include "gl/saved_state.hpp"

namespace terracull::detail {
namespace {

struct RangeQueries {
    GLenum binding;
    GLenum start;
    GLenum size;
};

RangeQueries queriesFor(GLenum target) {
    if (target == GL_UNIFORM_BUFFER)
        return {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE};
    return {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE};
}

constexpr GLint kDefaultVertexStride = 16;

}  // namespace

SavedBufferRanges::SavedBufferRanges(const Device& gl, GLenum target, GLuint first, GLuint count)
    : SavedState(gl), general_(gl, target, queriesFor(target).binding), target_(target), first_(first), count_(count) {
    const RangeQueries queries = queriesFor(target);
    for (GLuint i = 0; i < count; ++i) {
        Range& range = ranges_[i];
        range.name = askAt(queries.binding, first + i);
        if (range.name == 0) continue;
        range.start = gl.integer64(queries.start, first + i);
        range.size = gl.integer64(queries.size, first + i);
    }
}

SavedBufferRanges::~SavedBufferRanges() {
    gl_.BindBuffersBase(target_, first_, static_cast<GLsizei>(count_), nullptr);
    for (GLuint i = 0; i < count_; ++i) {
        const Range& range = ranges_[i];
        if (range.size != 0) {
            gl_.BindBufferRange(target_, first_ + i, range.name, range.start, range.size);
        } else if (range.name != 0) {
            gl_.BindBufferBase(target_, first_ + i, range.name);
        }
    }
}

GLenum bindingOfTexture(GLenum target) {
    switch (target) {
        case GL_TEXTURE_2D_ARRAY: return GL_TEXTURE_BINDING_2D_ARRAY;
        case GL_TEXTURE_2D_MULTISAMPLE: return GL_TEXTURE_BINDING_2D_MULTISAMPLE;
        case GL_TEXTURE_2D_MULTISAMPLE_ARRAY: return GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY;
        case GL_TEXTURE_1D: return GL_TEXTURE_BINDING_1D;
        case GL_TEXTURE_1D_ARRAY: return GL_TEXTURE_BINDING_1D_ARRAY;
        case GL_TEXTURE_RECTANGLE: return GL_TEXTURE_BINDING_RECTANGLE;
        case GL_TEXTURE_CUBE_MAP: return GL_TEXTURE_BINDING_CUBE_MAP;
        case GL_TEXTURE_CUBE_MAP_ARRAY: return GL_TEXTURE_BINDING_CUBE_MAP_ARRAY;
        default: return GL_TEXTURE_BINDING_2D;
    }
}

SavedTexture::SavedTexture(const Device& gl, GLuint unit, GLenum target)
    : SavedState(gl), unit_(unit), target_(target) {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    texture_ = ask(bindingOfTexture(target));
    sampler_ = ask(GL_SAMPLER_BINDING);
}

// glBindTextureUnit would not do: given 0, it unbinds every target of the unit.
SavedTexture::~SavedTexture() {
    gl_.ActiveTexture(GL_TEXTURE0 + unit_);
    gl_.BindTexture(target_, texture_);
    gl_.BindSampler(unit_, sampler_);
}

SavedImage::SavedImage(const Device& gl)
    : SavedState(gl),
      name_(askAt(GL_IMAGE_BINDING_NAME, 0)),
      level_(askAt(GL_IMAGE_BINDING_LEVEL, 0)),
      layered_(askAt(GL_IMAGE_BINDING_LAYERED, 0)),
      layer_(askAt(GL_IMAGE_BINDING_LAYER, 0)),
      access_(askAt(GL_IMAGE_BINDING_ACCESS, 0, GL_READ_ONLY)),
      format_(askAt(GL_IMAGE_BINDING_FORMAT, 0, GL_R8)) {}

SavedImage::~SavedImage() {
    gl_.BindImageTexture(0, name_, level_, layered_, layer_, access_, format_);
}

SavedAttribute::SavedAttribute(const Device& gl, GLuint index)
    : SavedState(gl),
      index_(index),
      enabled_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_ENABLED)),
      size_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_SIZE, 4)),
      type_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_TYPE, GL_FLOAT)),
      normalized_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED)),
      integer_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_INTEGER)),
      isLong_(askAttribute(GL_VERTEX_ATTRIB_ARRAY_LONG)),
      relativeOffset_(askAttribute(GL_VERTEX_ATTRIB_RELATIVE_OFFSET)),
      binding_(askAttribute(GL_VERTEX_ATTRIB_BINDING, static_cast<GLint>(index))),
      buffer_(askAt(GL_VERTEX_BINDING_BUFFER, index)),
      stride_(askAt(GL_VERTEX_BINDING_STRIDE, index, kDefaultVertexStride)),
      divisor_(askAt(GL_VERTEX_BINDING_DIVISOR, index)),
      offset_(gl.mayQuery ? gl.integer64(GL_VERTEX_BINDING_OFFSET, index) : 0) {}

GLint SavedAttribute::askAttribute(GLenum name, GLint otherwise) const {
    if (gl_.mayQuery) gl_.GetVertexAttribiv(index_, name, &otherwise);
    return otherwise;
}

SavedAttribute::~SavedAttribute() {
    if (isLong_ != 0) {
        gl_.VertexAttribLFormat(index_, size_, type_, relativeOffset_);
    } else if (integer_ != 0) {
        gl_.VertexAttribIFormat(index_, size_, type_, relativeOffset_);
    } else {
        gl_.VertexAttribFormat(index_, size_, type_, normalized_, relativeOffset_);
    }
    gl_.VertexAttribBinding(index_, binding_);
    gl_.BindVertexBuffer(index_, buffer_, offset_, stride_);
    gl_.VertexBindingDivisor(index_, divisor_);
    if (enabled_ == 0) gl_.DisableVertexAttribArray(index_);
}

Disabled::Disabled(const Device& gl, GLenum capability, bool indexed)
    : SavedState(gl),
      capability_(capability),
      indexed_(indexed),
      wasEnabled_(gl.mayQuery && gl.IsEnabled(capability) != GL_FALSE) {
    if (wasEnabled_ || !gl.mayQuery) indexed ? gl.Disablei(capability, 0) : gl.Disable(capability);
}

Disabled::~Disabled() {
    if (wasEnabled_) indexed_ ? gl_.Enablei(capability_, 0) : gl_.Enable(capability_);
}

DrawingInto::DrawingInto(const Device& gl, GLuint framebuffer, const std::array<GLint, 4>& rectangle)
    : SavedState(gl),
      discard_(gl, GL_RASTERIZER_DISCARD),
      faceCulling_(gl, GL_CULL_FACE),
      framebuffer_(gl.integer(GL_DRAW_FRAMEBUFFER_BINDING)),
      depthWrites_(gl.integer(GL_DEPTH_WRITEMASK)),
      scissorTest_(gl.IsEnabled(GL_SCISSOR_TEST)) {
    gl.GetIntegerv(GL_SCISSOR_BOX, scissor_.data());
    gl.GetFloatv(GL_VIEWPORT, viewport_.data());
    const auto& [x, y, width, height] = rectangle;
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl.DepthMask(GL_TRUE);
    gl.Enablei(GL_SCISSOR_TEST, 0);
    gl.ScissorIndexedv(0, rectangle.data());
    gl.ViewportIndexedf(0, GLfloat(x), GLfloat(y), GLfloat(width), GLfloat(height));
}

DrawingInto::~DrawingInto() {
    gl_.ViewportIndexedfv(0, viewport_.data());
    gl_.ScissorIndexedv(0, scissor_.data());
    if (scissorTest_ == GL_FALSE) gl_.Disablei(GL_SCISSOR_TEST, 0);
    gl_.DepthMask(depthWrites_);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
}

}  // namespace terracull::detail
