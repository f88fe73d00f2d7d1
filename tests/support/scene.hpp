// Sections that are drawn twice, culled and unculled, and the comparison of the two frames.
#pragma once

#include "support/cameras.hpp"
#include "support/faces.hpp"
#include "support/gl_context.hpp"
#include "support/quad_census.hpp"
#include "support/worlds.hpp"

#include <terracull/terrain.hpp>

#include <functional>
#include <memory>
#include <string>

namespace terracull::test {

inline constexpr std::array kDefaultPasses{Pass::Primary, Pass::Second, Pass::Sorted};

/// How the early phase's depth reaches the culler.
enum class DepthRoute { Texture, ArrayLayer, FramebufferOfTextures, Renderbuffer, Window, Prepass, None };

/// How one frame is drawn.
struct Shot {
    Camera camera;
    GLenum depthFormat = GL_DEPTH_COMPONENT32F;
    DepthRoute route = DepthRoute::Texture;
    glm::ivec2 borderPixels{0};  ///< How far the framebuffer reaches past the viewport's far corner.
    float sway = 0;              ///< How far the vertex shader moves vertices.
    float polygonOffsetFactor = 0;
    bool glFaceCulling = false;  ///< Host meshes: GL_CULL_FACE, in place of the vertex shader's test.
};

/// In a colour, x and y name the opaque quad (x is 0 for the background), z blends the translucent layers in their
/// order, and w is their sum.
struct Frame {
    Image image;
    std::size_t wrongSamples = 0;
    std::string firstWrong;
    std::size_t explainedSamples = 0;  ///< They differ, for a cause that was proved and that the library is allowed.
    std::size_t coveredSamples = 0;    ///< By anything opaque.
    std::size_t blendedSamples = 0;
    std::size_t quadsDrawn = 0;  ///< Counted by a GL query, as are the next two.
    std::size_t quadsDrawnEarly = 0;
    std::size_t quadsUnculled = 0;
    std::size_t mostDrawsOfOneQuad = 0;  ///< By its id, and leaving out a prepass.
    std::size_t drawsAllowed = 0;

    /// The opaque quads that own a sample.
    [[nodiscard]] std::size_t quadsVisible() const;
    [[nodiscard]] std::size_t backgroundSamples() const { return image.depth.size() - coveredSamples; }
};

/// How much of what lay behind a translucent face is kept.
inline constexpr float kLayerTransmission = 0.875F;

/// How far a vertex sways.
glm::dvec3 displacement(const glm::dvec3& place, float sway);

/// Whether a sample has the same depth and the same translucent layers in both, and if `ordered`, in the same order.
bool sameSample(const Image& a, const Image& b, std::size_t index, bool ordered);

class Scene {
public:
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene();

    virtual void set(const SectionPos& pos, const SectionMesh& mesh) = 0;
    virtual void remove(const SectionPos& pos) = 0;
    virtual void clear() = 0;
    virtual TerrainCuller& culler() = 0;
    virtual View createView(const ViewSettings& settings) = 0;
    View createView() { return createView({}); }

    /// Sets every section of the world, moved by a whole number of sections.
    void load(const World& world, const glm::ivec3& shiftBlocks = glm::ivec3(0));
    /// Sets those that were edited.
    void update(World& world, const glm::ivec3& shiftBlocks = glm::ivec3(0));

    /// Runs a frame, and compares it with the unculled one.
    Frame compare(View& view, const Shot& shot);
    /// The same, and fails the test if a sample differs.
    Frame exact(View& view, const Shot& shot);
    /// Three exact frames, so that the last one, which is returned, has a settled history.
    Frame settle(View& view, const Shot& shot);
    /// The culled frame alone.
    Frame renderCulled(View& view, const Shot& shot) { return renderCulled(view, shot, false); }
    Frame renderUnculled(View& view, const Shot& shot);

    virtual void cullEarly(View& view) = 0;
    virtual void cullLate(View& view, const DepthSource& depth) = 0;

    /// If set, it is handed each call that a frame makes of the library, to run as it sees fit.
    std::function<void(const std::function<void()>& call, bool draws)> aroundCalls;

protected:
    enum Uniform : GLint { kPassUniform, kSwayUniform, kFirstFreeUniform };

    Scene();
    /// `vertexGlsl` defines main(), which calls shade(); `prelude` comes before it and the scene's own GLSL.
    static GLuint link(const std::string& prelude, const std::string& vertexGlsl);
    void call(const std::function<void()>& library, bool draws = false);
    /// Of the frame that is being drawn, as the library is given it.
    [[nodiscard]] const Camera& camera() const { return camera_; }

    [[nodiscard]] virtual Camera hostCamera(const Camera& camera) const { return camera; }
    /// Where this is 1, what a frame counts as quads are triangles.
    [[nodiscard]] virtual std::size_t trianglesPerFace() const { return 2; }
    /// False if the unculled frame has the right translucent layers, but not their order.
    [[nodiscard]] virtual bool ordersLayers(const View&) const { return true; }
    /// Is handed the culled image, the unculled one and the samples that differ, and takes out those that may.
    virtual void dropExplained(View&, const Shot&, const Image&, const Image&, std::vector<std::size_t>&) {}
    /// How often a frame of so many resident quads may draw each.
    [[nodiscard]] virtual std::size_t mostDrawsOfAQuad(const View&, std::size_t) { return 1; }
    virtual void useProgram(const View& view, const Shot& shot, bool culled) = 0;
    virtual void draw(const View& view, Pass pass, Phase phase) = 0;
    virtual void drawUnculled(const View& view, Pass pass) = 0;

private:
    Frame renderCulled(View& view, const Shot& shot, bool takesCensus);
    void prepareTarget(const Shot& shot);
    void preparePass(const View& view, const Shot& shot, Pass pass, bool culled);
    std::size_t countQuads(const std::function<void()>& draws) const;
    void finish(Frame& frame) const;

    Camera camera_ = makeCamera({});
    std::unique_ptr<Target> target_;
    GLuint query_ = 0;
    QuadCensus census_;
    bool inCensus_ = false;
};

/// A descriptor that goes through spiedLoader(), and starts small so that every table has to grow.
CullerDesc testCullerDesc(bool indirectCount = true);
/// The same, with its warnings appended to `text`.
CullerDesc descWarningInto(std::string& text);

}  // namespace terracull::test
