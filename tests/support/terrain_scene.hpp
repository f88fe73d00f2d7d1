// A scene whose quads are handed to Terrain.
#pragma once

#include "support/scene.hpp"

#include <set>

namespace terracull::test {

struct TerrainSetup {
    bool indirectCount = true;
    Submission submission = Submission::Retained;
    float padding = 0;
    int maxLevel = 0;
    std::size_t pageBytes = std::size_t{256} << 20;
    std::size_t budgetBytes = SIZE_MAX;
    /// For lookPalette(). Only its marked quads move, by as much as their shades and their section's words say.
    bool looks = false;

    friend bool operator==(const TerrainSetup&, const TerrainSetup&) = default;
};

class TerrainScene final : public Scene {
public:
    explicit TerrainScene(const TerrainSetup& setup = {});
    TerrainScene(const TerrainSetup& setup, const CullerDesc& culler);
    ~TerrainScene() override;

    [[nodiscard]] Terrain& terrain() { return terrain_; }
    [[nodiscard]] const TerrainSetup& setup() const { return setup_; }
    /// Tells the scene of a section that was given straight to terrain(), so that clear() removes it.
    void track(const SectionPos& pos) { keys_.insert(sectionKey(pos)); }

    void set(const SectionPos& pos, const SectionMesh& mesh) override;
    void remove(const SectionPos& pos) override;
    void clear() override;
    TerrainCuller& culler() override { return terrain_.culler(); }
    using Scene::createView;
    View createView(const ViewSettings& settings) override { return terrain_.createView(settings); }
    void cullEarly(View& view) override;
    void cullLate(View& view, const DepthSource& depth) override;

private:
    [[nodiscard]] std::size_t mostDrawsOfAQuad(const View& view, std::size_t resident) override;
    void useProgram(const View& view, const Shot& shot, bool culled) override;
    void draw(const View& view, Pass pass, Phase phase) override;
    void drawUnculled(const View& view, Pass pass) override;

    TerrainSetup setup_;
    Terrain terrain_;
    GLuint program_;
    std::set<std::uint64_t> keys_;
};

}  // namespace terracull::test
