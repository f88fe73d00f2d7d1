#include "scene/headless_scene.hpp"

#include <glad/gl.h>
#include <headless_context.h>
#include <spdlog/fmt/fmt.h>

namespace viewer {

void requireLiveContext() {
    const GLenum error = glGetError();
    if (error == GL_CONTEXT_LOST) throw NoGlError("the driver lost the OpenGL context");
    if (error == GL_OUT_OF_MEMORY) throw NoGlError("the OpenGL driver ran out of memory");
    if (error != GL_NO_ERROR)
        throw NoGlError(fmt::format("the OpenGL driver refused a call, with error {:#06x}", error));
}

HeadlessGl::HeadlessGl(bool compatibility) : context_(nullptr, headlessDestroy) {
    const HeadlessDesc desc{.width = 1, .height = 1, .compatibility = compatibility ? 1 : 0};
    context_.reset(headlessOpen(&desc));
    if (!context_ || gladLoadGL(headlessGetProcAddress) == 0) {
        throw NoGlError(std::string("no driver offers an OpenGL 4.5 ") + (compatibility ? "compatibility" : "core") +
                        " context; install your GPU's driver, or Mesa's software one "
                        "(Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
}

terracull::GlLoader HeadlessGl::loader() {
    return headlessGetProcAddress;
}

}  // namespace viewer
