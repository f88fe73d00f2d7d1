// Blocks that use all that Terrain has for a game's look, and a host's shader that paints what it is told of a corner.
#pragma once

#include "support/cameras.hpp"
#include "support/gl_context.hpp"
#include "support/worlds.hpp"

#include <memory>
#include <string>

namespace terracull::test {

inline constexpr std::uint32_t kMoves = 0x8000;
inline constexpr std::uint32_t kOverlays = 0x4000;

enum LookBlock : BlockId {
    kTurf = kBlockCount,  ///< Solid and tinted, with kFringe over its sides.
    kFringe,
    kReed,     ///< Double-sided shapes that move, and leave their cell.
    kFoliage,  ///< One-sided cutout faces that move.
    kBoulder,  ///< Solid and one-sided: a twisted quad, a triangle and a long beam.
    kLava,     ///< A solid fluid.
    kSea,      ///< This and the next are one translucent fluid.
    kStream,
    kWeed,  ///< kReed, standing in kSea.
    kLookBlockCount,
};

/// It starts with palette().
const Palette& lookPalette();
/// With smooth light and a tint that vary in patches.
SectionMesh meshWithLooks(const World& world, const SectionPos& pos, bool closed = false);

/// A Terrain of its own. Pixels take the `vec4 paint` that `statements` set from `TerracullCorner c`; these may also
/// set `vec3 displacement`.
class Painter {
public:
    Painter(TerrainDesc desc, const std::string& statements);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// A culled frame, whose depth test lets no tie pass. Translucent paint is added to what is there.
    Image paint(View& view, const Camera& camera, GLenum depthFormat = GL_DEPTH_COMPONENT32F);
    void use() const { glUseProgram(program_); }

    Terrain terrain;

private:
    GLuint program_;
};

/// How many pixels have this paint's x.
std::size_t countPainted(const Image& image, float x);

}  // namespace terracull::test
