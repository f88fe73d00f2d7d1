// A scene that keeps its own vertices, indices and shaders, as an engine does, and uses TerrainCuller alone.
#pragma once

#include "support/scene.hpp"

#include <map>

namespace terracull::test {

struct HostSetup {
    Indexing indexing = Indexing::Shared;
    int indexBits = 32;
    Submission submission = Submission::Retained;
    bool drawDataByAttribute = true;
    bool groupByFacing = true;
    glm::ivec3 sectionSize{kSectionSize};  ///< Multiples of 16.
    std::uint32_t buffers = 1;             ///< For the opaque passes; in immediate mode each is a region.
    float padding = 0;
    bool keepEdgeOn = false;
};

/// Its vertex shader drops every vertex whose per-draw data is wrong, so each frame checks that data too.
class HostScene final : public Scene {
public:
    struct Mesh {
        SectionHandle handle;
        SectionDesc desc;
    };

    explicit HostScene(const CullerDesc& desc = testCullerDesc());
    ~HostScene() override;

    /// Empties the scene.
    void configure(const HostSetup& setup);
    /// Registers any faces, given relative to `origin`; none removes the mesh.
    void setFaces(Pass pass, std::uint64_t key, const glm::ivec3& origin, std::vector<Face> faces);
    /// Under Indexing::Own: gives a mesh new indices that draw its faces last to first, and keeps its vertices.
    void reverseIndices(Pass pass, std::uint64_t key);
    [[nodiscard]] const std::map<std::uint64_t, Mesh>& meshes(Pass pass) const;

    void set(const SectionPos& pos, const SectionMesh& mesh) override;
    void remove(const SectionPos& pos) override { set(pos, {}); }
    void clear() override;
    TerrainCuller& culler() override { return culler_; }
    using Scene::createView;
    View createView(const ViewSettings& settings) override { return culler_.createView(settings); }
    void cullEarly(View& view) override;
    void cullLate(View& view, const DepthSource& depth) override;

private:
    /// A GL buffer that is only ever appended to.
    struct Store {
        GLuint name = 0;
        std::size_t usedBytes = 0;
        std::size_t capacityBytes = 0;

        std::size_t append(const void* bytes, std::size_t size);
    };
    struct Geometry {
        Store vertices;
        Store indices;
    };

    void useProgram(const View& view, const Shot& shot, bool culled) override;
    void draw(const View& view, Pass pass, Phase phase) override;
    void drawUnculled(const View& view, Pass pass) override;

    std::uint32_t appendPattern(Store& store, std::size_t quads, bool reversed = false) const;
    void bindGeometry(std::uint32_t buffer) const;
    [[nodiscard]] std::vector<const Mesh*> backToFront(Pass pass) const;

    TerrainCuller culler_;
    HostSetup setup_;
    std::array<GLuint, 2> programs_{};
    GLuint vertexArray_ = 0;
    Store pattern_;
    std::array<Geometry, 4> geometry_;
    std::array<std::map<std::uint64_t, Mesh>, kLayerCount> meshes_;
    std::map<std::uint64_t, std::map<std::uint64_t, SectionMesh>> sectionsByCell_;
    std::uint32_t nextWord_ = 0;
};

}  // namespace terracull::test
