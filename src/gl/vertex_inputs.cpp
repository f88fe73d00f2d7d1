#include "gl/vertex_inputs.hpp"

#include "gl/error_watch.hpp"

namespace terracull::detail {
namespace {

constexpr GLuint kWordOffset = 12;

void attachPerInstance(const Device& gl, GLuint index, const Buffer& data) {
    gl.VertexAttribBinding(index, index);
    gl.BindVertexBuffer(index, data.name(), 0, BoundDrawData::kStrideBytes);
    gl.VertexBindingDivisor(index, 1);
    gl.EnableVertexAttribArray(index);
}

}  // namespace

BoundDrawData::BoundDrawData(const Device& gl, const DrawDataSlots& slots, const Buffer& data) {
    if (slots.offsetAttribute >= 0) {
        offset_.emplace(gl, slots.offsetAttribute);
        gl.VertexAttribFormat(slots.offsetAttribute, 3, GL_FLOAT, GL_FALSE, 0);
        attachPerInstance(gl, slots.offsetAttribute, data);
    }
    if (slots.wordAttribute >= 0) {
        word_.emplace(gl, slots.wordAttribute);
        gl.VertexAttribIFormat(slots.wordAttribute, 1, GL_UNSIGNED_INT, kWordOffset);
        attachPerInstance(gl, slots.wordAttribute, data);
    }
    if (slots.storageBinding >= 0) {
        storage_.emplace(gl, GL_SHADER_STORAGE_BUFFER, slots.storageBinding, 1);
        bindRange(gl, GL_SHADER_STORAGE_BUFFER, slots.storageBinding, data);
    }
}

BoundElements::BoundElements(const Device& gl)
    : gl_(gl),
      elements_(gl, GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING),
      primitiveRestart_(gl, GL_PRIMITIVE_RESTART),
      fixedPrimitiveRestart_(gl, GL_PRIMITIVE_RESTART_FIXED_INDEX) {}

void BoundElements::bind(const Buffer& indices) const {
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name());
}

IndexArray::IndexArray(const Device& gl, const char* label) : gl_(gl), label_(label), indices_(gl, label) {}

void IndexArray::setIndices(std::span<const std::uint32_t> indices) {
    const ErrorWatch errors(gl_, ErrorWatch::When::Always);
    Buffer buffer(gl_, label_, indices.size_bytes(), indices.data());
    auto vertexArray = createObject<VertexArray>(gl_, gl_.CreateVertexArrays);
    gl_.VertexArrayElementBuffer(vertexArray.name(), buffer.name());
    errors.check("making a vertex array");
    indices_ = std::move(buffer);
    vertexArray_ = std::move(vertexArray);
}

BoundIndexArray::BoundIndexArray(const Device& gl, const IndexArray& array, std::uint32_t firstBinding,
                                 const BufferRange& uniforms)
    : gl_(gl),
      firstBinding_(firstBinding),
      vertexArray_(gl),
      uniforms_(gl, GL_UNIFORM_BUFFER, firstBinding, 1),
      storage_(gl, GL_SHADER_STORAGE_BUFFER, firstBinding, kStorageBindings),
      faceCulling_(gl, GL_CULL_FACE),
      primitiveRestart_(gl, GL_PRIMITIVE_RESTART) {
    gl.BindVertexArray(array.vertexArray());
    bindRange(gl, GL_UNIFORM_BUFFER, firstBinding, uniforms);
}

void BoundIndexArray::bindStorage(std::uint32_t index, const BufferRange& range) const {
    bindRange(gl_, GL_SHADER_STORAGE_BUFFER, firstBinding_ + index, range);
}

}  // namespace terracull::detail
