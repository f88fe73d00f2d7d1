#include "scene/headless_scene.hpp"

#include <glad/gl.h>
#include <headless_context.h>

namespace viewer {

HeadlessGl::HeadlessGl() : context_(headlessCreate(1, 1, 0), headlessDestroy) {
    if (!context_ || gladLoadGL(headlessGetProcAddress) == 0) {
        throw NoGlError(
            "no EGL device offers an OpenGL 4.5 core context; install your GPU's driver, or Mesa's software one "
            "(Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
}

terracull::GlLoader HeadlessGl::loader() {
    return headlessGetProcAddress;
}

}  // namespace viewer
