#pragma once

#include "scene/scene.hpp"

struct HeadlessContext;

namespace viewer {

/// There is no context that terracull can use.
class NoGlError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A current context without a window, with the global GL functions loaded. Throws NoGlError.
class HeadlessGl {
public:
    HeadlessGl();
    [[nodiscard]] static terracull::GlLoader loader();

private:
    std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context_;
};

/// All that a headless command starts from. The world comes first, so that bad input is named even without GL.
struct HeadlessScene {
    explicit HeadlessScene(const Options& options)
        : world(worldOptions(options)), scene(options, world, HeadlessGl::loader()) {}

    World world;
    HeadlessGl gl;
    Scene scene;
};

}  // namespace viewer
