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

GLenum bindingOfTexture(GLenum target) {
    switch (target) {
        case GL_TEXTURE_2D_ARRAY: return GL_TEXTURE_BINDING_2D_ARRAY;
        case GL_TEXTURE_2D_MULTISAMPLE: return GL_TEXTURE_BINDING_2D_MULTISAMPLE;
        case GL_TEXTURE_2D_MULTISAMPLE_ARRAY: return GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY;
        default: return GL_TEXTURE_BINDING_2D;
    }
}

class ActiveUnit : SavedState {
public:
    ActiveUnit(const Device& gl, GLuint unit) : SavedState(gl), before_(gl.integer(GL_ACTIVE_TEXTURE)) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
    }
    ~ActiveUnit() { gl_.ActiveTexture(before_); }

private:
    GLenum before_;
};

}  // namespace

SavedBufferRanges::SavedBufferRanges(const Device& gl, GLenum target, GLuint first, GLuint count)
    : SavedState(gl), general_(gl, target, queriesFor(target).binding), target_(target), first_(first), count_(count) {
    const RangeQueries queries = queriesFor(target);
    for (GLuint i = 0; i < count; ++i) {
        Range& range = ranges_[i];
        range.name = gl.integer(queries.binding, first + i);
        if (range.name == 0) continue;
        range.start = gl.integer64(queries.start, first + i);
        range.size = gl.integer64(queries.size, first + i);
    }
}

SavedBufferRanges::~SavedBufferRanges() {
    for (GLuint i = 0; i < count_; ++i) {
        const Range& range = ranges_[i];
        if (range.size == 0) {
            gl_.BindBufferBase(target_, first_ + i, range.name);
        } else {
            gl_.BindBufferRange(target_, first_ + i, range.name, range.start, range.size);
        }
    }
}

// glBindTextureUnit would not do: given 0, it unbinds every target of the unit.
BoundTexture::BoundTexture(const Device& gl, GLuint unit, GLenum target, GLuint texture, GLuint sampler)
    : SavedState(gl), unit_(unit), target_(target) {
    const ActiveUnit active(gl, unit);
    texture_ = gl.integer(bindingOfTexture(target));
    sampler_ = gl.integer(GL_SAMPLER_BINDING);
    gl.BindTexture(target, texture);
    gl.BindSampler(unit, sampler);
}

BoundTexture::~BoundTexture() {
    const ActiveUnit active(gl_, unit_);
    gl_.BindTexture(target_, texture_);
    gl_.BindSampler(unit_, sampler_);
}

SavedImage::SavedImage(const Device& gl) : SavedState(gl) {
    constexpr std::array<GLenum, 6> kQueries{GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                             GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
    for (std::size_t i = 0; i < kQueries.size(); ++i) values_[i] = gl.integer(kQueries[i], 0);
}

SavedImage::~SavedImage() {
    const auto& [name, level, layered, layer, access, format] = values_;
    gl_.BindImageTexture(0, name, level, layered, layer, access, format);
}

SavedAttribute::SavedAttribute(const Device& gl, GLuint index)
    : SavedState(gl),
      index_(index),
      enabled_(query(GL_VERTEX_ATTRIB_ARRAY_ENABLED)),
      size_(query(GL_VERTEX_ATTRIB_ARRAY_SIZE)),
      type_(query(GL_VERTEX_ATTRIB_ARRAY_TYPE)),
      normalized_(query(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED)),
      integer_(query(GL_VERTEX_ATTRIB_ARRAY_INTEGER)),
      isLong_(query(GL_VERTEX_ATTRIB_ARRAY_LONG)),
      relativeOffset_(query(GL_VERTEX_ATTRIB_RELATIVE_OFFSET)),
      binding_(query(GL_VERTEX_ATTRIB_BINDING)),
      buffer_(gl.integer(GL_VERTEX_BINDING_BUFFER, index)),
      stride_(gl.integer(GL_VERTEX_BINDING_STRIDE, index)),
      divisor_(gl.integer(GL_VERTEX_BINDING_DIVISOR, index)),
      offset_(gl.integer64(GL_VERTEX_BINDING_OFFSET, index)) {}

GLint SavedAttribute::query(GLenum name) const {
    GLint value = 0;
    gl_.GetVertexAttribiv(index_, name, &value);
    return value;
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
    : SavedState(gl), capability_(capability), indexed_(indexed), wasEnabled_(gl.IsEnabled(capability) != GL_FALSE) {
    if (wasEnabled_) indexed ? gl.Disablei(capability, 0) : gl.Disable(capability);
}

Disabled::~Disabled() {
    if (wasEnabled_) indexed_ ? gl_.Enablei(capability_, 0) : gl_.Enable(capability_);
}

}  // namespace terracull::detail
