// What the host's vertex shader needs in order to fetch quads: the GLSL, the bindings and the index pattern.
#pragma once

#include "cull/view_camera.hpp"
#include "gl/indirect_draw.hpp"
#include "gl/vertex_inputs.hpp"
#include "terrain/looks.hpp"

namespace terracull::detail {

constexpr std::uint32_t kVerticesPerQuad = 4;
constexpr std::uint32_t kIndicesPerQuad = 6;

class QuadDrawer {
public:
    /// Holds Terrain's bindings, for draws through one camera, until it goes out of scope.
    class Scope {
    public:
        /// The camera must have been uploaded. `chooser` is the one that chose the sections' levels, or null if the
        /// host did.
        Scope(const QuadDrawer& drawer, const ViewCamera& camera, const ViewCamera* chooser, const IndirectDraw& issue);

        /// `sections` is the records, or for a draw of joined spans those spans.
        void draw(const Buffer& quads, const BufferRange& sections, const IndirectCommands& commands) const;

    private:
        const IndirectDraw& issue_;
        BoundIndexArray bound_;
    };

    /// Throws InvalidArgument, UnsupportedContext or OutOfMemory.
    QuadDrawer(const Device& gl, StagingRing& ring, const Looks& looks, int firstBinding);

    /// Makes the index pattern long enough for a range of this many quads. Throws OutOfMemory.
    void cover(std::size_t quads);

    [[nodiscard]] std::string glsl() const;
    [[nodiscard]] std::size_t bytes() const { return pattern_.bytes() + amended_.bytes(); }

private:
    /// Walls are left out by the choice of levels that the sections came from, which need not be the camera's own.
    [[nodiscard]] const Buffer& viewBlockFor(const ViewCamera& camera, const ViewCamera* chooser) const;

    const Device& gl_;
    StagingRing& ring_;
    const Looks& looks_;
    std::uint32_t binding_;
    IndexArray pattern_;
    Buffer amended_;
};

}  // namespace terracull::detail
