#pragma once

#include <terracull/terrain.hpp>

#include <cstdint>

namespace viewer {

/// One way of choosing what to draw, for one camera. Every strategy draws the same quads with the program that is
/// bound, so a render path works with any of them. One that has no occlusion phases draws everything in the late one.
class Strategy {
public:
    virtual ~Strategy() = default;

    virtual void cullEarly(const terracull::Camera& camera) = 0;
    virtual void cullLate(const terracull::DepthSource& depth) = 0;
    virtual void draw(terracull::Pass pass, terracull::Phase phase) = 0;
    /// After cullLate(): until the next cullEarly(), draw() shows what was chosen through another camera.
    /// The default suits a strategy whose draws take nothing but the camera from view().
    virtual void observeFrom(const terracull::Camera& camera) { view().setCamera(camera); }

    /// From now on it may leave out what is wholly outside an upright cylinder of this radius around the eye.
    virtual void limitRange(float blocks) {
        terracull::ViewSettings settings = view().settings();
        settings.range = blocks;
        settings.rangeShape = terracull::RangeShape::Cylinder;
        view().setSettings(settings);
    }

    /// Before cullEarly(): a view whose levels of detail are those that `camera` will get, or null if it has none.
    [[nodiscard]] virtual const terracull::View* levelsFor(const terracull::Camera& /*camera*/) { return nullptr; }
    /// The same as cullEarly(), with the levels of detail that `leader` draws. The default suits one that has none.
    virtual void cullEarlyFollowing(const terracull::Camera& camera, const terracull::View& /*leader*/) {
        cullEarly(camera);
    }

    /// Whether its programs read vertex attributes, as shaders/mesh_vertex.glsl does, and not a Terrain's quads.
    [[nodiscard]] virtual bool drawsMeshVertices() const { return false; }
    /// Whether cullLate() reads depth, and so whether a depth prepass is worth drawing.
    [[nodiscard]] virtual bool readsDepth() const = 0;
    /// The quads of an opaque pass, both phases, in the newest frame that the GPU has finished.
    [[nodiscard]] virtual std::uint64_t quadsSubmitted(terracull::Pass pass) = 0;
    /// What it holds on the GPU for its camera.
    [[nodiscard]] virtual terracull::ViewMemory memory() { return view().memory(); }
    /// The view that holds its camera.
    [[nodiscard]] virtual terracull::View& view() = 0;
};

}  // namespace viewer
