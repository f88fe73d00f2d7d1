// The kind of context that the GPU suites run in. CTest runs each of them in both.
#pragma once

#include <headless_context.h>

#include <cstdlib>

namespace terracull::test {

/// What GLFW gives a host that asks for nothing: a compatibility profile, and a window with stencil.
inline bool inCompatibilityContext() {
    return std::getenv("TERRACULL_TEST_COMPATIBILITY") != nullptr;
}

/// A debug context, or null.
inline HeadlessContext* openTestContext(int width, int height) {
    const int compatibility = inCompatibilityContext() ? 1 : 0;
    const HeadlessDesc desc{width, height, 1, compatibility, 8 * compatibility};
    return headlessOpen(&desc);
}

}  // namespace terracull::test
