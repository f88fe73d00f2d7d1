#pragma once

#include "scene/scene.hpp"

struct HeadlessContext;

namespace viewer {

/// There is no context that terracull can use.
class NoGlError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws NoGlError if the driver has lost the current context, run out of memory or refused a call, after which what
/// it draws and the time that it takes mean nothing.
void requireLiveContext();

/// A current context without a window, with the global GL functions loaded. Throws NoGlError.
class HeadlessGl {
public:
    explicit HeadlessGl(bool compatibility);
    [[nodiscard]] static terracull::GlLoader loader();

private:
    std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context_;
};

/// All that a headless command starts from. The world comes first, so that bad input is named even without GL.
struct HeadlessScene {
    explicit HeadlessScene(const Options& options)
        : world(worldOptions(options)), gl(options.compatibility), scene(options, world, HeadlessGl::loader()) {}

    World world;
    HeadlessGl gl;
    Scene scene;
};

}  // namespace viewer
