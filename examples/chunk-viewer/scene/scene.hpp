#pragma once

#include "render/renderer.hpp"
#include "scene/camera_path.hpp"
#include "scene/column_loader.hpp"
#include "scene/world_stream.hpp"

namespace viewer {

WorldOptions worldOptions(const Options& options);

/// A world, the Terrain that holds its meshes, and the cameras and settings that the options ask for.
/// Call load() or stream(), once. Threads: the one on which the context is current.
class Scene {
public:
    /// `world` must outlive it. Throws UsageError and terracull::Error.
    Scene(const Options& options, World& world, const terracull::GlLoader& loadGl);

    /// Loads everything within the radius of the first frame's eye, on all cores. With level of detail it loads until
    /// no frame of the path wants more.
    ///
    /// `observer` is shown each section of the returned box once, on worker threads, several at a time. With level of
    /// detail it is shown only the level 0 sections that are loaded, and the box is empty.
    SectionBox load(const SectionObserver& observer = {});
    /// Starts the workers of a camera that roams, and loads nothing yet.
    WorldStream& stream();

    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] terracull::Terrain& terrain() { return terrain_; }
    /// The Terrain's, for any other culler of the scene.
    [[nodiscard]] const terracull::CullerDesc& cullerDesc() const { return cullerDesc_; }
    [[nodiscard]] const CameraPath& path() const { return path_; }

    /// The options' lens, with a far plane beyond all that is loaded.
    [[nodiscard]] CameraDesc camera(const Pose& pose) const;
    [[nodiscard]] CameraDesc camera(int frame) const { return camera(path_.at(frame)); }
    [[nodiscard]] terracull::ViewSettings viewSettings() const;
    /// Where the fog is whole, as a horizontal distance from the eye, or 0 if there is none.
    [[nodiscard]] float fogBlocks(const CameraDesc& camera) const;
    /// Lets a strategy for the scene's own camera leave out what the fog hides.
    void limitToFog(Strategy& strategy) const;
    /// Its time comes from the frame's number, so that a run repeats exactly.
    [[nodiscard]] RenderSettings renderSettings(const CameraDesc& camera, int frame = 0) const;
    [[nodiscard]] RendererDesc rendererDesc(StrategyFactory shadowStrategy = {}) const;
    /// A renderer with the options' lights, which stand on the ground around the first frame's eye.
    [[nodiscard]] std::unique_ptr<Renderer> makeRenderer(StrategyFactory shadowStrategy = {});

private:
    void loadLevels(const Area& area, const SectionObserver& observer);
    [[nodiscard]] terracull::TerrainDesc terrainDesc() const;
    [[nodiscard]] SectionMaker maker(const SectionObserver& observer = {}) const;

    const Options options_;
    World& world_;
    const CameraPath path_;
    const int maxLevel_;
    const terracull::CullerDesc cullerDesc_;
    terracull::Terrain terrain_;
    std::optional<WorldStream> stream_;
};

}  // namespace viewer
