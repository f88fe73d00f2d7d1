// The ways in which the library feeds a host's vertex shader. Each holds its bindings until it goes out of scope.
#pragma once

#include "gl/buffer.hpp"
#include "gl/saved_state.hpp"

#include <optional>

namespace terracull::detail {

/// Points the attributes and the storage binding that the host chose at a buffer of per-draw data.
class BoundDrawData {
public:
    static constexpr GLsizei kStrideBytes = 16;

    BoundDrawData(const Device& gl, const DrawDataSlots& slots, const Buffer& data);

private:
    std::optional<SavedAttribute> offset_;
    std::optional<SavedAttribute> word_;
    std::optional<SavedBufferRanges> storage_;
};

/// Borrows the element buffer of the host's vertex array. Any number may be an index, so primitive restart is off
/// meanwhile.
class BoundElements {
public:
    explicit BoundElements(const Device& gl);

    void bind(const Buffer& indices) const;

private:
    const Device& gl_;
    SavedBuffer elements_;
    Disabled primitiveRestart_;
    Disabled fixedPrimitiveRestart_;
};

/// A vertex array that has indices and no attributes, for shaders that fetch their vertices from storage blocks.
class IndexArray {
public:
    IndexArray(const Device& gl, const char* label);

    /// Throws OutOfMemory, and is then unchanged.
    void setIndices(std::span<const std::uint32_t> indices);

    [[nodiscard]] GlName vertexArray() const { return vertexArray_.name(); }
    [[nodiscard]] std::size_t bytes() const { return indices_.bytes(); }

private:
    const Device& gl_;
    const char* label_;
    Buffer indices_;
    VertexArray vertexArray_;
};

/// Binds an IndexArray and a uniform block, and borrows three storage bindings. Such a shader decides for itself which
/// faces to drop, and uses every index, so face culling and primitive restart are off meanwhile.
class BoundIndexArray {
public:
    static constexpr int kStorageBindings = 3;

    BoundIndexArray(const Device& gl, const IndexArray& array, std::uint32_t firstBinding, const BufferRange& uniforms);

    /// `index` counts from the first binding.
    void bindStorage(std::uint32_t index, const BufferRange& range) const;

private:
    const Device& gl_;
    GLuint firstBinding_;
    SavedVertexArray vertexArray_;
    SavedBufferRanges uniforms_;
    SavedBufferRanges storage_;
    Disabled faceCulling_;
    Disabled primitiveRestart_;
};

}  // namespace terracull::detail
