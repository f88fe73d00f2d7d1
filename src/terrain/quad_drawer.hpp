// What the host's vertex shader needs in order to fetch quads: the GLSL, the shapes and the index pattern.
#pragma once

#include "cull/indirect_draw.hpp"
#include "terrain/section_store.hpp"

namespace terracull::detail {

class QuadDrawer {
public:
    /// Holds Terrain's bindings, for draws through one view's camera, until it goes out of scope.
    class Scope {
    public:
        /// Throws NoCamera.
        Scope(const QuadDrawer& drawer, ViewState& camera);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

        void draw(const Buffer& quads, const IndirectCommands& commands) const;

    private:
        const Device& gl_;
        GLuint binding_;
        GLuint vertexArray_;
        SavedBufferRanges uniforms_;
        SavedBufferRanges storage_;
        Disabled faceCulling_;
        Disabled primitiveRestart_;
        IndirectDraw draw_;
    };

    /// Throws InvalidArgument, UnsupportedContext or OutOfMemory.
    QuadDrawer(Core& core, const TerrainDesc& desc);

    /// Makes the index pattern long enough for a range of this many quads. Throws OutOfMemory.
    void cover(std::size_t quads);

    [[nodiscard]] std::string glsl() const;
    [[nodiscard]] const Buffer& shapes() const { return shapes_; }
    [[nodiscard]] std::size_t bytes() const { return shapes_.bytes() + pattern_.bytes(); }

private:
    Core& core_;
    GLuint binding_;
    Buffer shapes_;
    Buffer pattern_;
    VertexArray vertexArray_;
};

}  // namespace terracull::detail
