#include "gl/texture.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"

#include <algorithm>

namespace terracull::detail {

void Texture::fit(const Device& gl, const TextureDesc& desc, const char* label) {
    if (desc == desc_) return;
    const Driver& driver = gl.driver;
    if (std::max(desc.size.x, desc.size.y) > driver.maxTextureSide || desc.samples > driver.maxDepthSamples) {
        fail(ErrorCode::LimitExceeded, label, " would be ", desc.size.x, "x", desc.size.y, " with ", desc.samples,
             " samples; the driver allows ", driver.maxTextureSide, " a side and ", driver.maxDepthSamples, " samples");
    }
    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    const auto format = static_cast<GLenum>(desc.format);
    GLuint created = 0;
    gl.CreateTextures(desc.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &created);
    decltype(object_) object(gl, created);
    if (desc.samples > 1) {
        gl.TextureStorage2DMultisample(created, desc.samples, format, desc.size.x, desc.size.y, GL_TRUE);
    } else {
        gl.TextureStorage2D(created, 1, format, desc.size.x, desc.size.y);
    }
    GLint width = 0;
    gl.GetTextureLevelParameteriv(created, 0, GL_TEXTURE_WIDTH, &width);
    if (errors.sawFailure() || width != desc.size.x) {
        fail(ErrorCode::OutOfMemory, "the driver refused ", desc.size.x, "x", desc.size.y, " texels for ", label);
    }
    gl.ObjectLabel(GL_TEXTURE, created, -1, label);
    object_ = std::move(object);
    desc_ = desc;
}

std::size_t Texture::bytes() const {
    const std::size_t texelBytes = desc_.format == TextureFormat::DepthFloatStencil ? 8 : 4;
    return texelBytes * desc_.size.x * desc_.size.y * desc_.samples;
}

}  // namespace terracull::detail
