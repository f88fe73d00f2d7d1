#include "gl/texture.hpp"

#include "common/fail.hpp"

#include <algorithm>

namespace terracull::detail {

bool Texture::fit(const Device& gl, const TextureDesc& desc, const char* label) {
    if (desc == desc_) return false;
    const int mostTexels = gl.integer(GL_MAX_TEXTURE_SIZE);
    const int mostSamples = gl.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES);
    if (std::max(desc.size.x, desc.size.y) > mostTexels || desc.samples > mostSamples) {
        fail(ErrorCode::LimitExceeded, label, " would be ", desc.size.x, "x", desc.size.y, " with ", desc.samples,
             " samples; the driver allows ", mostTexels, " a side and ", mostSamples, " samples");
    }
    GLuint created = 0;
    gl.CreateTextures(desc.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &created);
    decltype(object_) object(gl, created);
    if (desc.samples > 1) {
        gl.TextureStorage2DMultisample(created, desc.samples, desc.format, desc.size.x, desc.size.y, GL_TRUE);
    } else {
        gl.TextureStorage2D(created, 1, desc.format, desc.size.x, desc.size.y);
    }
    const bool failed = gl.ranOutOfMemory();
    GLint width = 0;
    gl.GetTextureLevelParameteriv(created, 0, GL_TEXTURE_WIDTH, &width);
    if (failed || width != desc.size.x) {
        fail(ErrorCode::OutOfMemory, "the driver refused ", desc.size.x, "x", desc.size.y, " texels for ", label);
    }
    gl.ObjectLabel(GL_TEXTURE, created, -1, label);
    object_ = std::move(object);
    desc_ = desc;
    return true;
}

std::size_t Texture::bytes() const {
    const std::size_t texelBytes = desc_.format == GL_DEPTH32F_STENCIL8 ? 8 : 4;
    return texelBytes * desc_.size.x * desc_.size.y * desc_.samples;
}

}  // namespace terracull::detail
