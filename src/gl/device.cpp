#include "gl/device.hpp"

#include "common/fail.hpp"
#include "packing/layouts.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

GLADapiproc loadThrough(void* loader, const char* name) {
    return (*static_cast<const GlLoader*>(loader))(name);
}

}  // namespace

Device::Device(const GlLoader& loadGl) : GladGLContext{} {
    if (gladLoadGLContextUserPtr(this, loadThrough, const_cast<GlLoader*>(&loadGl)) == 0) {
        fail(ErrorCode::UnsupportedContext, "no OpenGL context is current, or `loadGl` resolves none of its functions");
    }
    info.renderer = reinterpret_cast<const char*>(GetString(GL_RENDERER));
    info.version = reinterpret_cast<const char*>(GetString(GL_VERSION));
    const auto need = [&](bool present, const char* what) {
        if (!present) {
            fail(ErrorCode::UnsupportedContext, info.renderer, " (", info.version, ") lacks ", what,
                 "; terracull needs OpenGL 4.6, or 4.5 with ARB_indirect_parameters and ARB_shader_draw_parameters");
        }
    };
    need(VERSION_4_5 != 0, "OpenGL 4.5");
    need(ARB_shader_draw_parameters != 0, "GL_ARB_shader_draw_parameters");
    need(VERSION_4_6 != 0 || ARB_indirect_parameters != 0, "GL_ARB_indirect_parameters");
    if (VERSION_4_6 == 0) {
        MultiDrawElementsIndirectCount = MultiDrawElementsIndirectCountARB;
        MultiDrawArraysIndirectCount = MultiDrawArraysIndirectCountARB;
    }
    need(MultiDrawElementsIndirectCount != nullptr, "glMultiDrawElementsIndirectCount");
    need(DispatchComputeIndirect != nullptr && DispatchCompute != nullptr, "glDispatchCompute");
    need(NamedBufferStorage != nullptr && CreateBuffers != nullptr, "direct state access");
    require(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, "GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS", 8);

    GLint64 blockBytes = 0;
    GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &blockBytes);
    info.maxStorageBlockBytes = static_cast<std::size_t>(std::min<GLint64>(blockBytes, GLint64{1} << 30));
    info.maxWorkGroups = static_cast<std::uint32_t>(
        std::min({integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0), integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1), 65535}));
    info.subpixelBits = integer(GL_SUBPIXEL_BITS);
    info.maxSections = static_cast<std::uint32_t>(
        std::min<std::size_t>(info.maxStorageBlockBytes / sizeof(layout::TcRecord), layout::kSlotMask + 1));
    uniformAlignment = static_cast<std::size_t>(integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT));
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

void Device::require(GLenum name, const char* spelling, GLint least) const {
    const GLint value = integer(name);
    if (value < least) fail(ErrorCode::UnsupportedContext, spelling, " is ", value, "; terracull needs ", least);
}

bool Device::ranOutOfMemory() const {
    return GetError() == GL_OUT_OF_MEMORY;
}

bool Device::hasSignalled(GLsync fence) const {
    GLint status = GL_UNSIGNALED;
    GetSynciv(fence, GL_SYNC_STATUS, 1, nullptr, &status);
    return status == GL_SIGNALED;
}

}  // namespace terracull::detail
