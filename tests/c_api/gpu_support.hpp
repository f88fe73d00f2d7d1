// The context and the camera of the C API's tests that need GL.
#pragma once

#include "c_api/support.hpp"
#include "support/test_context.hpp"

#include <glad/gl.h>
#include <headless_context.h>

#include <algorithm>

inline constexpr int kSide = 64;

inline TcGlFunction loadGl(const char* name, void* calls) {
    if (calls) ++*static_cast<int*>(calls);
    return headlessGetProcAddress(name);
}

/// At (8, 8, 40), looking down -Z, with a 90 degree view and no far plane.
inline TcCamera testCamera() {
    TcCamera camera = defaults(tcCameraInit);
    const double origin[] = {8, 8, 40};
    const double matrix[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0};
    std::copy_n(origin, 3, camera.origin);
    std::copy_n(matrix, 16, camera.clipFromOrigin);
    camera.viewportWidth = camera.viewportHeight = kSide;
    return camera;
}

/// In both phases of the view's latest frame.
inline uint32_t primitivesDrawn(TcView* view, TcPass pass) {
    glFinish();
    auto report = output<TcViewReport>();
    auto stats = output<TcPassStats>();
    EXPECT_OK(tcViewReport(view, &report));
    EXPECT_OK(tcViewPassStats(view, pass, &stats));
    return stats.primitives[TC_PHASE_EARLY] + stats.primitives[TC_PHASE_LATE];
}

class CGpu : public testing::Test {
protected:
    void SetUp() override {
        context = terracull::test::openTestContext(kSide, kSide);
        ASSERT_TRUE(context && gladLoadGL(headlessGetProcAddress));
        cullerDesc.loadGl = loadGl;
    }
    void TearDown() override {
        if (!context) return;
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        headlessDestroy(context);
    }

    static std::vector<float> takeDepth() {
        std::vector<float> depth(size_t{kSide} * kSide);
        glReadPixels(0, 0, kSide, kSide, GL_DEPTH_COMPONENT, GL_FLOAT, depth.data());
        glClear(GL_DEPTH_BUFFER_BIT);
        return depth;
    }

    HeadlessContext* context = nullptr;
    TcCullerDesc cullerDesc = defaults(tcCullerDescInit);
    const TcCamera camera = testCamera();
    TcDepthSource depth = defaults(tcDepthSourceInit);
};
