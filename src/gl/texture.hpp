#pragma once

#include "gl/object.hpp"

#include <glm/vec2.hpp>

namespace terracull::detail {

struct TextureDesc {
    GLenum format = 0;
    glm::ivec2 size{0};
    int samples = 1;

    friend bool operator==(const TextureDesc&, const TextureDesc&) = default;
};

/// A 2D texture, multisampled if it has more than one sample, that is replaced when its description changes.
class Texture {
public:
    /// Returns whether it was replaced. Throws LimitExceeded or OutOfMemory, and is then unchanged.
    bool fit(const Device& gl, const TextureDesc& desc, const char* label);

    [[nodiscard]] GLuint name() const { return object_.name(); }
    [[nodiscard]] const TextureDesc& desc() const { return desc_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    Object<&GladGLContext::DeleteTextures> object_;
    TextureDesc desc_;
};

}  // namespace terracull::detail
