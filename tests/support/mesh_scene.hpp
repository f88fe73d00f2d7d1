// A scene whose vertices are handed to MeshStore. Its unculled frame is plain GL draws, from buffers of its own.
#pragma once

#include "support/mesh_setups.hpp"
#include "support/scene.hpp"

#include <map>

namespace terracull::test {

/// It draws with GL_CULL_FACE, as real hosts do. Its vertex shader drops every vertex whose per-draw data is wrong.
class MeshScene final : public Scene {
public:
    explicit MeshScene(const MeshSetup& setup = {});
    MeshScene(const MeshSetup& setup, const CullerDesc& culler);
    ~MeshScene() override;

    [[nodiscard]] MeshStore& store() { return store_; }
    [[nodiscard]] const MeshSetup& setup() const { return setup_; }

    /// With a word that no other chunk of the scene has.
    [[nodiscard]] HostChunk makeChunk(std::uint64_t key, const glm::ivec3& origin, const ChunkFaces& faces);
    void setFaces(std::uint64_t key, const glm::ivec3& origin, const ChunkFaces& faces);
    void removeChunk(std::uint64_t key);
    void setHidden(std::uint64_t key, bool hidden);
    /// Tells the scene of a chunk that was given straight to store().
    void track(HostChunk chunk);
    [[nodiscard]] std::vector<std::uint64_t> keys() const;
    /// The chunk whose face owns a sample of this colour.
    [[nodiscard]] const HostChunk& chunkAt(const glm::vec4& colour) const;

    /// A chunk's key is the sectionKey() of its place among the chunks.
    void set(const SectionPos& pos, const SectionMesh& mesh) override;
    void remove(const SectionPos& pos) override { set(pos, {}); }
    void clear() override;
    TerrainCuller& culler() override { return store_.culler(); }
    using Scene::createView;
    View createView(const ViewSettings& settings) override { return store_.createView(settings); }
    void cullEarly(View& view) override;
    void cullLate(View& view, const DepthSource& depth) override;

private:
    struct Resident {
        HostChunk chunk;
        std::vector<GLuint> buffers;  ///< By pass.
        bool hidden = false;
    };
    struct FaceOfChunk {
        const Resident* resident;
        std::uint32_t face;  ///< Within its pass.
    };
    /// What else is in a plain draw with each triangle.
    enum class Company { ItsChunk, Nothing, AClippedTriangle };
    /// One of the ways in which a host could have drawn the same faces.
    struct PlainWay {
        Company company = Company::ItsChunk;
        /// `id` is a colour's x and y. Without this, every face is drawn.
        std::function<bool(Pass pass, const glm::vec2& id)> draws = nullptr;
    };

    [[nodiscard]] Camera hostCamera(const Camera& camera) const override;
    [[nodiscard]] std::size_t trianglesPerFace() const override { return setup_.verticesPerFace == 3 ? 1 : 2; }
    [[nodiscard]] std::size_t mostDrawsOfAQuad(const View& view, std::size_t resident) override;
    [[nodiscard]] bool ordersLayers(const View& view) const override;
    void dropExplained(View& view, const Shot& shot, const Image& got, const Image& wanted,
                       std::vector<std::size_t>& samples) override;
    void useProgram(const View& view, const Shot& shot, bool culled) override;
    void draw(const View& view, Pass pass, Phase phase) override;
    void drawUnculled(const View& view, Pass pass) override;

    [[nodiscard]] Image renderPlainly(View& view, const Shot& shot, PlainWay way);
    [[nodiscard]] bool isAChoiceOfSlivers(View& view, const Shot& shot, const Image& got, std::size_t sample);
    [[nodiscard]] bool hasAStrayLayer(View& view, const Shot& shot, const Image& wanted, std::size_t sample);
    void forget(std::uint64_t key);
    void withStateOf(const View& view, Pass pass, const std::function<void(Pass)>& draws) const;
    void drawPlainly(const View& view, Pass pass) const;
    void sortBackToFront(std::vector<FaceOfChunk>& faces) const;
    [[nodiscard]] std::array<glm::dvec3, 4> cornersAt(const glm::vec4& colour, float sway) const;

    MeshSetup setup_;
    MeshStore store_;
    bool restoresState_;
    GLsizei strideBytes_;
    GLuint program_;
    GLuint vertexArray_ = 0;
    GLuint indices_ = 0;
    std::map<std::uint64_t, Resident> chunks_;
    std::map<std::uint64_t, std::map<std::uint64_t, SectionMesh>> sectionsByChunk_;
    std::uint32_t nextWord_ = 0;
    PlainWay way_;
};

/// What a store for this engine is made from.
MeshStoreDesc storeDesc(const MeshSetup& setup, const CullerDesc& culler = testCullerDesc());

}  // namespace terracull::test
