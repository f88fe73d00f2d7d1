#pragma once

#include "gl/object.hpp"

#include <glm/vec2.hpp>

namespace terracull::detail {

enum class TextureFormat : GLenum {
    Float = GL_R32F,
    Unsigned = GL_R32UI,
    Depth16 = GL_DEPTH_COMPONENT16,
    Depth24 = GL_DEPTH_COMPONENT24,
    Depth32 = GL_DEPTH_COMPONENT32,
    DepthFloat = GL_DEPTH_COMPONENT32F,
    Depth24Stencil = GL_DEPTH24_STENCIL8,
    DepthFloatStencil = GL_DEPTH32F_STENCIL8,
};

enum class TextureKind : GLenum {
    Plain = GL_TEXTURE_2D,
    Array = GL_TEXTURE_2D_ARRAY,
    Multisampled = GL_TEXTURE_2D_MULTISAMPLE,
    MultisampledArray = GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
};

struct TextureDesc {
    TextureFormat format = TextureFormat::Float;
    glm::ivec2 size{0};
    int samples = 1;

    friend bool operator==(const TextureDesc&, const TextureDesc&) = default;
};

/// A 2D texture, multisampled if it has more than one sample, that is replaced when its description changes.
class Texture {
public:
    /// Throws LimitExceeded or OutOfMemory, and is then unchanged.
    void fit(const Device& gl, const TextureDesc& desc, const char* label);

    [[nodiscard]] GlName name() const { return object_.name(); }
    [[nodiscard]] const TextureDesc& desc() const { return desc_; }
    [[nodiscard]] TextureKind kind() const {
        return desc_.samples > 1 ? TextureKind::Multisampled : TextureKind::Plain;
    }
    [[nodiscard]] std::size_t bytes() const;

private:
    Object<&GladGLContext::DeleteTextures> object_;
    TextureDesc desc_;
};

}  // namespace terracull::detail
