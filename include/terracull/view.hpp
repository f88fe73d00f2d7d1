// A camera with its own visibility history, the commands culled for it, and its answers for the game.
// Threads: the thread on which the context is current.
#pragma once

#include <terracull/camera.hpp>
#include <terracull/context.hpp>
#include <terracull/passes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace terracull {

namespace detail {
class ViewSet;
class ViewState;
}  // namespace detail

/// The two occlusion phases. A sorted pass has all its commands in the late one.
enum class Phase { Early, Late, Both };

/// How ViewSettings::range is measured. A cylinder and a square stand along the up axis, and have no top or bottom.
enum class RangeShape { Sphere, Cylinder, Square };
enum class UpAxis { Y, Z, X };

struct ViewSettings {
    bool occlusion = true;  ///< Off: the early phase is empty and no depth is read.
    bool keepBackFaces = false;
    /// Keeps what is outside the frustum too, for shaders that warp it. A store is then culled by section alone.
    bool bypassFrustum = false;
    /// Sections wholly further than this from the eye are not drawn.
    float range = std::numeric_limits<float>::infinity();
    /// Added to every pass's padding. For a Terrain it counts for every quad, whatever TerrainDesc::movingBits says.
    float padding = 0.0F;
    /// The most that glPolygonOffset moves depth toward the viewer: a constant in window depth, and its `factor`.
    /// Bias away from the viewer, as in shadow maps, needs no declaration.
    float depthBias = 0.0F;
    float depthBiasSlope = 0.0F;
    /// The most sections that a report lists as seen.
    std::uint32_t maxSeenSections = 0;

    /// Terrain and MeshStore: the most faces of one pass that are drawn one by one; the rest are drawn as whole ranges.
    /// It is the ceiling of lists that follow what the view draws. 0 turns cluster and face culling off.
    std::uint32_t quadBudget = 1U << 21;
    /// Terrain only: the most pixels that a coarse cell may span at the centre of the view. 0 draws the finest there
    /// is.
    float lodPixels = 0.0F;

    RangeShape rangeShape = RangeShape::Sphere;
    UpAxis upAxis = UpAxis::Y;

    /// Where the view has no history, as after a jump or a quick turn, cullEarly() guesses what will be seen.
    bool predict = true;
};

struct WorldBox {
    glm::dvec3 min{0.0};
    glm::dvec3 max{0.0};
};

/// What was left after each stage. The arrays are by phase. The early phase starts from the last frame's groups.
struct PassStats {
    std::array<std::uint32_t, 2> groups{};
    std::array<std::uint32_t, 2> sections{};
    std::array<std::uint32_t, 2> clusters{};    ///< Terrain and MeshStore only.
    std::array<std::uint32_t, 2> primitives{};  ///< Sent to the rasteriser. For a store, faces.
};

struct SeenSection {
    Pass pass = Pass::Primary;
    std::uint64_t key = 0;
};

/// What the GPU found in one frame, which is usually a frame or two old.
struct ViewReport {
    std::uint64_t frame = 0;  ///< The View::frame() that it describes; 0 until one has finished.
    std::array<PassStats, kMaxPasses> passes{};
    std::vector<std::uint8_t> boxesVisible;  ///< 0 or 1 for each box that the view had in that frame.
    std::vector<SeenSection> sectionsSeen;   ///< Less any that have been removed since.
    /// What a guess drew into its own small depth; see ViewSettings::predict. Both are 0 in a steady frame.
    std::uint32_t sectionsGuessed = 0;
    std::uint32_t facesGuessed = 0;
};

struct ViewMemory {
    std::size_t tableBytes = 0;  ///< Commands and history, which grow with the world.
    std::size_t depthBytes = 0;  ///< The pyramid and any copy of depth, which grow with the viewport.
    std::size_t listBytes = 0;   ///< These follow what the view draws, up to ViewSettings::quadBudget.
};

/// DrawElementsIndirectCommands, 20 bytes apart. Under Indexing::None, DrawArraysIndirectCommands, as far apart.
struct IndirectCommands {
    GlName buffer = 0;
    std::size_t offsetBytes = 0;
    std::uint32_t maxCount = 0;
    GlName countBuffer = 0;  ///< 0: there are exactly `maxCount`, some of which may be empty.
    std::size_t countOffsetBytes = 0;
};

/// Draws what was culled for one pass of one view, with the host's program and vertex array, as often as wanted.
/// Its calls throw OutOfOrder for a phase that has not been culled. For a Terrain's pass the program is one
/// made with Terrain::vertexGlsl(), no vertex array is needed, and all is in part 0.
class TERRACULL_API MultiDrawBatch {
public:
    /// `part` is a SectionDesc::buffer in a retained pass, a region in an immediate one, and in a MeshStore's an index
    /// into its vertexBuffers(). An unused one is empty.
    void draw(Phase phase, std::uint32_t part = 0) const;
    /// What draw() would issue for the early or the late phase. Only draw() binds per-draw data.
    /// Throws InvalidArgument for a store's pass, which is several draws from different buffers.
    [[nodiscard]] IndirectCommands commands(Phase phase, std::uint32_t part = 0) const;
    /// No command of this pass draws more indices (or, without indices, vertices). Size a shared pattern by it.
    [[nodiscard]] std::uint32_t largestElementCount() const;

private:
    friend class View;
    MultiDrawBatch(std::weak_ptr<detail::ViewState> view, Pass pass, std::uint64_t passAddedIn)
        : view_(std::move(view)), pass_(pass), passAddedIn_(passAddedIn) {}

    std::weak_ptr<detail::ViewState> view_;
    Pass pass_;
    std::uint64_t passAddedIn_;
};

/// Made by the createView() of a TerrainCuller or a store. Once that owner is gone, calls throw StaleHandle.
class TERRACULL_API View {
public:
    View(View&& other) noexcept = default;
    View& operator=(View&& other) noexcept;
    ~View();

    /// Ends the view's frame. Throws as FrustumExtractor does.
    void setCamera(const Camera& camera);
    /// Ends the view's frame.
    void setSettings(const ViewSettings& settings);
    [[nodiscard]] const ViewSettings& settings() const;
    /// Until its next setCamera(), this view draws the levels of detail that `leader` does with its present camera, so
    /// that a shadow falls from what the player sees. Ends the view's frame. Throws NoCamera.
    void followLevels(const View& leader);
    /// The boxes (entities, particles) that each cullLate() tests from now on. Throws InvalidBounds.
    void setBoxes(std::span<const WorldBox> boxes);

    [[nodiscard]] MultiDrawBatch batch(Pass pass) const;

    /// For the single-pass form: a cleared, depth-only framebuffer that fits the camera's viewport. Draw the early
    /// phase into it, then pass DepthSource::prepass() to cullLate(). Call it after cullEarly().
    [[nodiscard]] GlName beginPrepass();

    /// How many times cullEarly() has run.
    [[nodiscard]] std::uint64_t frame() const;
    /// The newest frame that the GPU has finished. Never waits. This call and Terrain::wanted() overwrite it.
    [[nodiscard]] const ViewReport& report();
    [[nodiscard]] ViewMemory memory() const;
    /// For display: the depth pyramid, or 0 before one is built. Its layout may change from release to release.
    [[nodiscard]] GlName pyramidTexture() const;

private:
    friend class detail::ViewSet;
    View(std::weak_ptr<detail::ViewState> state, detail::ViewSet& set) : state_(std::move(state)), set_(&set) {}

    std::weak_ptr<detail::ViewState> state_;
    detail::ViewSet* set_;  // It owns the state, so it is there as long as that is.
};

}  // namespace terracull
