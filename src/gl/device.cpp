#include "gl/device.hpp"

#include "common/fail.hpp"
#include "gl/log.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

GLADapiproc loadThrough(void* loader, const char* name) {
    return (*static_cast<const GlLoader*>(loader))(name);
}

void requireFeatures(const Device& gl) {
    const auto need = [&](bool present, const char* what) {
        if (!present) {
            fail(ErrorCode::UnsupportedContext, gl.driver.renderer, " (", gl.driver.version, ") lacks ", what,
                 "; terracull needs OpenGL 4.6, or 4.5 with ARB_shader_draw_parameters");
        }
    };
    need(gl.VERSION_4_5 != 0, "OpenGL 4.5");
    need(gl.ARB_shader_draw_parameters != 0, "GL_ARB_shader_draw_parameters");
    need(gl.DispatchComputeIndirect != nullptr && gl.DispatchCompute != nullptr, "glDispatchCompute");
    need(gl.NamedBufferStorage != nullptr && gl.CreateBuffers != nullptr, "direct state access");
    need(gl.TextureBarrier != nullptr, "glTextureBarrier");
    need(gl.integer(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS) >= 8, "8 storage blocks in a compute shader");
}

void readLimits(const Device& gl, Driver& driver) {
    GLint64 blockBytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &blockBytes);
    driver.maxStorageBlockBytes = static_cast<std::size_t>(std::min<GLint64>(blockBytes, GLint64{1} << 30));
    driver.uniformAlignment = static_cast<std::size_t>(gl.integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT));
    driver.maxWorkGroups = static_cast<std::uint32_t>(std::min(
        {gl.integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0), gl.integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1), 65535}));
    driver.maxVertexAttributes = std::min(gl.integer(GL_MAX_VERTEX_ATTRIBS), gl.integer(GL_MAX_VERTEX_ATTRIB_BINDINGS));
    driver.maxVertexStorageBlocks = gl.integer(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
    driver.maxStorageBindings = gl.integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    driver.maxUniformBindings = gl.integer(GL_MAX_UNIFORM_BUFFER_BINDINGS);
    driver.maxTextureSide = gl.integer(GL_MAX_TEXTURE_SIZE);
    driver.maxDepthSamples = gl.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES);
    driver.subpixelBits = gl.integer(GL_SUBPIXEL_BITS);
}

}  // namespace

Device::Device(const CullerDesc& desc) : GladGLContext{}, log(desc.log ? desc.log : defaultLog()) {
    if (gladLoadGLContextUserPtr(this, loadThrough, const_cast<GlLoader*>(&desc.loadGl)) == 0) {
        fail(ErrorCode::UnsupportedContext, "no OpenGL context is current, or `loadGl` resolves none of its functions");
    }
    driver.renderer = reinterpret_cast<const char*>(GetString(GL_RENDERER));
    driver.version = reinterpret_cast<const char*>(GetString(GL_VERSION));
    requireFeatures(*this);
    readLimits(*this, driver);
    recogniseDriver(driver);

    // A driver may claim 4.6 and have only the extension's names for these, or only one of the two.
    if (MultiDrawElementsIndirectCount == nullptr) MultiDrawElementsIndirectCount = MultiDrawElementsIndirectCountARB;
    if (MultiDrawArraysIndirectCount == nullptr) MultiDrawArraysIndirectCount = MultiDrawArraysIndirectCountARB;
    driver.hasParameterBuffer = VERSION_4_6 != 0 || ARB_indirect_parameters != 0;
    const bool avoidsCounts = !desc.indirectCount || driver.avoidDrawCounts;
    driver.padIndexedDraws = avoidsCounts || MultiDrawElementsIndirectCount == nullptr;
    driver.padUnindexedDraws = avoidsCounts || MultiDrawArraysIndirectCount == nullptr;
}

GLint Device::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

GLint Device::integer(GLenum name, GLuint index) const {
    GLint value = 0;
    GetIntegeri_v(name, index, &value);
    return value;
}

GLint64 Device::integer64(GLenum name, GLuint index) const {
    GLint64 value = 0;
    GetInteger64i_v(name, index, &value);
    return value;
}

}  // namespace terracull::detail
