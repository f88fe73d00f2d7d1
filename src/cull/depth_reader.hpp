// From the host's depth, in whatever form it has it, to the depth pyramid.
#pragma once

#include "gl/saved_state.hpp"
#include "gl/texture.hpp"

#include <array>
#include <string>

namespace terracull::detail {

struct ViewState;

/// The textures that a view owns. Each is made when first needed.
struct DepthTargets {
    /// A depth texture and the framebuffer that it is attached to.
    struct Target {
        void fit(const Device& gl, const TextureDesc& desc, const char* label);

        Texture texture;
        Framebuffer framebuffer;
    };

    [[nodiscard]] std::size_t bytes() const {
        return pyramid.bytes() + resolved.bytes() + copy.texture.bytes() + prepass.texture.bytes();
    }

    Texture pyramid;
    Texture resolved;
    Target copy;
    Target prepass;
    std::uint64_t prepassFrame = 0;
};

/// A depth source that has been checked.
struct DepthInput {
    [[nodiscard]] bool needsResolve() const { return target != GL_TEXTURE_2D; }

    GLuint texture = 0;  ///< 0: there is none.
    GLenum target = GL_TEXTURE_2D;
    int layer = 0;
    float resolution = 0.0F;  ///< Depths closer than this may be stored as one.
};

/// Checks a source, and copies a framebuffer's depth. Throws UnusableDepth, OutOfOrder, LimitExceeded or OutOfMemory.
DepthInput openDepth(ViewState& view, const DepthSource& source);
/// Clears the view's own depth target and returns its framebuffer.
GLuint beginPrepass(ViewState& view);

class DepthReader {
public:
    /// Keeps the depth and the pyramid where the culling shaders read them.
    struct Bindings {
        BoundTexture depth;
        BoundTexture pyramid;
    };

    /// Throws ShaderFailed or OutOfMemory.
    explicit DepthReader(const Device& gl);

    /// Reads known depths back through a shader, and so waits for the GPU. Returns what went wrong, if anything.
    [[nodiscard]] std::string probe();

    /// Does all that can fail: openDepth(), and making what buildPyramid() will need.
    [[nodiscard]] DepthInput prepare(ViewState& view, const DepthSource& source);
    /// Call it inside a SavedComputeState.
    [[nodiscard]] Bindings buildPyramid(const ViewState& view, const DepthInput& input) const;

private:
    void resolve(const ViewState& view, const DepthInput& input) const;
    void reduce(const ViewState& view, GLuint depth) const;
    void runOver(const glm::ivec2& threads) const;

    const Device& gl_;
    Sampler sampler_;
    Program base_;
    Program top_;
    std::array<Program, 3> resolvers_;  // Compiled when first needed.
    Texture standIn_;                   // Bound when there is no depth, since drivers warn of empty units.
};

}  // namespace terracull::detail
