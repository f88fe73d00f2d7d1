// Blocks in, quads out: the greedy mesher, the 8-byte quad and downsampling. Needs no GL.
// Threads: every function may run on any number of threads at once; a SectionMesh never changes once made.
#pragma once

#include <terracull/section.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace terracull {

/// The material layers of a mesh, which are drawn by the primary, second and sorted pass.
enum class Layer : std::uint8_t { Solid, Cutout, Translucent };
inline constexpr int kLayerCount = 3;

/// A face of `width` by `height` cells, or one entry of the shape table placed in a cell. See docs/layouts.md.
struct Quad {
    std::uint32_t geometry = 0;
    std::uint32_t data = 0;  ///< The host's: material, light.

    friend bool operator==(const Quad&, const Quad&) = default;
};

/// A quad, unpacked. For a face on axis a, the width runs along axis (a + 1) % 3 and the height along (a + 2) % 3.
struct QuadDesc {
    glm::ivec3 cell{0};  ///< The lowest cell that owns the face, 0 to 15.
    Facing facing = Facing::PosY;
    int width = 1;   ///< Faces only; the face stays inside the section.
    int height = 1;  ///< Faces only.
    /// Faces only. 0 (open) to 3 (enclosed), at corners (0, 0), (width, 0), (width, height) and (0, height).
    std::array<std::uint8_t, 4> ambientOcclusion{};
    std::uint16_t shape = 0;  ///< Facing::Unassigned only: an index into the shape table.
    bool doubleSided = false;
    std::uint32_t data = 0;
    /// Faces only, for a fluid's surface: by how many sixteenths of a cell each corner is lowered along Y, up to
    /// kMaxLowering. A face that points up may lower any corner, and a side its upper two. Such a face has no ambient
    /// occlusion, and covers one cell unless it points up and stays level. It needs TerrainDesc::freeCorners.
    std::array<std::uint8_t, 4> lowering{};
};
inline constexpr int kMaxLowering = 14;

/// Throws FieldOverflow if a field does not fit.
TERRACULL_API Quad packQuad(const QuadDesc& desc);
TERRACULL_API QuadDesc unpackQuad(Quad quad) noexcept;

/// An entry of the shape table, for plants, slabs and block models. Its corners are `corner`, that plus `edgeU`, that
/// plus both edges and `skew`, and that plus `edgeV`. They run anticlockwise seen from the front, and the diagonal
/// joins the first and the third. Coordinates are rounded to 1/256 of a cell, and may run from -1 to 2.
///
/// A shape is *free* if it has a skew or its own uv, or leaves its cell. See TerrainDesc::freeCorners.
struct Shape {
    glm::vec3 corner{0.0F};
    glm::vec3 edgeU{0.0F};
    glm::vec3 edgeV{0.0F};
    Facing hiddenBy = Facing::Unassigned;  ///< The mesher drops it when the block on this side is a solid cube.
    glm::vec3 skew{0.0F};
    std::array<glm::vec2, 4> uv{{{0.0F, 0.0F}, {1.0F, 0.0F}, {1.0F, 1.0F}, {0.0F, 1.0F}}};  ///< By corner.
};

/// The shape with these corners, which need not lie in a plane. For a triangle, give the third twice.
inline Shape shapeThrough(const std::array<glm::vec3, 4>& corners) {
    const auto& [a, b, c, d] = corners;
    return {.corner = a, .edgeU = b - a, .edgeV = d - a, .skew = (c - d) - (b - a)};
}

using BlockId = std::uint16_t;

/// How the mesher treats one block id.
///
/// A solid cube hides the faces that touch it and darkens corners. Any other cube hides only the faces of blocks
/// with its own id, and only if `joins` is set. Shapes and fluids hide nothing, but a fluid has no face toward a cell
/// that holds the same fluid.
struct Material {
    enum class Form : std::uint8_t { Empty, Cube, Shapes, Fluid };

    Form form = Form::Empty;
    Layer layer = Layer::Solid;
    bool doubleSided = false;
    bool joins = true;  ///< True for water and glass; false for leaves whose inner faces should show.
    std::array<std::uint32_t, kFacingCount> data{};  ///< Quad::data by facing; shapes take the last.
    std::uint16_t firstShape = 0;                    ///< Form::Shapes: its run of the shape table.
    std::uint16_t shapeCount = 0;
    /// For downsample(): a solid cube that stands for this cutout or translucent block where one cell holds both it
    /// and something solid beneath it, or where shallow water cannot keep its height. Without one, distant shallows
    /// turn to land, and forests to trunks. Snow and other shapes that cover the ground may have one too, for a
    /// section's top layer, where they cannot move up.
    std::optional<BlockId> solidStandIn = std::nullopt;
    /// A block of Form::Fluid. For a fluid, the one that stands for all its ids, if that is another. For shapes, and
    /// cubes that are not solid, what they stand in: it fills their cell too, with its own look and height.
    std::optional<BlockId> fluid = std::nullopt;
    /// Form::Fluid: how much of its cell it fills, from 0 to 1, unless there is more of it above. A corner of the
    /// surface takes the mean height of the fluid around it, in sixteenths, and at least 2 of them.
    float fluidHeight = 1.0F;
    /// Form::Cube: a cube whose faces are laid over this one's, with their own layer, data and tint. Its data should
    /// have one of TerrainDesc::overlayBits. It may not have an overlay itself.
    std::optional<BlockId> overlay = std::nullopt;
    std::uint8_t overlaidFacings = kAllFacings;
    std::optional<std::uint8_t> tint = std::nullopt;  ///< An index into MeshOptions::tints.
    std::uint8_t tintedFacings = kAllFacings;         ///< A bit for each facing; shapes take the last.
    bool merges = true;                               ///< False for faces that the vertex shader bends.
};

/// The host's tables, indexed by block id and by shape.
struct Palette {
    std::span<const Material> materials = {};
    std::span<const Shape> shapes = {};
};

/// One value for each cell of a section and of the shell of neighbours around it: coordinates run from -1 to 16.
struct SectionCells {
    static constexpr int kSide = kSectionSize + 2;
    static constexpr std::size_t index(int x, int y, int z) {
        const int position = ((y + 1) * kSide + (z + 1)) * kSide + (x + 1);
        return static_cast<std::size_t>(position);
    }
    std::uint16_t& at(int x, int y, int z) { return values[index(x, y, z)]; }
    [[nodiscard]] std::uint16_t at(int x, int y, int z) const { return values[index(x, y, z)]; }

    std::array<std::uint16_t, std::size_t{kSide} * kSide * kSide> values{};
};

/// Four channels of 8 bits for each cell of a section and its shell, with the first in the lowest byte: sky and block
/// light, say, or a colour.
struct SectionChannels {
    std::uint32_t& at(int x, int y, int z) { return values[SectionCells::index(x, y, z)]; }
    [[nodiscard]] std::uint32_t at(int x, int y, int z) const { return values[SectionCells::index(x, y, z)]; }

    std::array<std::uint32_t, SectionCells{}.values.size()> values{};
};

inline constexpr std::size_t kSectionNeighbourhood = 27;

/// A section with its shell, from a host's own arrays of 16x16x16 values, in which cell (x, y, z) is at
/// x + 16 * z + 256 * y. The section at offset (x, y, z), each from -1 to 1, is `sections[13 + x + 3 * z + 9 * y]`. One
/// that is null is all `absent`.
TERRACULL_API SectionCells gatherSection(const std::array<const std::uint16_t*, kSectionNeighbourhood>& sections,
                                         std::uint16_t absent = 0);
TERRACULL_API SectionChannels gatherSection(const std::array<const std::uint32_t*, kSectionNeighbourhood>& sections,
                                            std::uint32_t absent = 0);

/// The light and the tint at a corner, each as a value of SectionChannels.
struct Shade {
    std::uint32_t light = UINT32_MAX;
    std::uint32_t tint = UINT32_MAX;

    friend bool operator==(const Shade&, const Shade&) = default;
};
/// By corner, in the order of QuadDesc::ambientOcclusion or of a Shape.
using QuadShades = std::array<Shade, 4>;

inline constexpr std::uint32_t kClusterQuads = 16;
inline constexpr std::uint32_t kMaxLayerQuads = 65536;

namespace detail {
struct MeshBuilder;
struct SideCells;
}  // namespace detail

/// A section's quads, arranged for the GPU.
class TERRACULL_API SectionMesh {
public:
    struct LayerMesh {
        /// Solid and cutout: grouped by facing, with double-sided faces among the unassigned, and close in space
        /// within a group. Translucent: all in the unassigned group, in the order of docs/layouts.md.
        std::vector<Quad> quads;
        Posts posts{};                        ///< In quads.
        Bounds bounds;                        ///< In cells. A shape or a lowered face counts as its whole cells.
        std::vector<std::uint32_t> clusters;  ///< The packed cell box of each run of kClusterQuads quads.
        /// Both are empty unless the layer is shaded. Then the high 16 bits of a quad's data are an index into
        /// `cornerShades`, which has an index into `shades` for each corner.
        std::vector<std::array<std::uint16_t, 4>> cornerShades;
        std::vector<Shade> shades;
    };

    SectionMesh() = default;

    /// Arranges the host's own quads, given in any order. Translucent faces that are merged further than their
    /// order allows are split. Throws FieldOverflow for a malformed quad and LimitExceeded past kMaxLayerQuads.
    explicit SectionMesh(std::array<std::vector<Quad>, kLayerCount> quadsByLayer);
    /// The same, with light and tint. A layer has shades for each of its quads or for none, and a shaded quad's data
    /// must fit 16 bits: otherwise this throws InvalidArgument. Past 65,536 different shades it throws LimitExceeded.
    SectionMesh(std::array<std::vector<Quad>, kLayerCount> quadsByLayer,
                const std::array<std::vector<QuadShades>, kLayerCount>& shadesByLayer);

    [[nodiscard]] const LayerMesh& layer(Layer which) const { return layers_[static_cast<std::size_t>(which)]; }
    [[nodiscard]] std::size_t quadCount() const noexcept;
    /// One more than the highest shape index in use, or 0.
    [[nodiscard]] std::uint32_t shapesNeeded() const noexcept { return shapesNeeded_; }
    [[nodiscard]] bool hasLoweredFaces() const noexcept { return hasLoweredFaces_; }

private:
    friend struct detail::MeshBuilder;

    std::array<LayerMesh, kLayerCount> layers_;
    std::vector<std::uint16_t> walls_;
    std::shared_ptr<const detail::SideCells> sideCells_;
    std::uint32_t shapesNeeded_ = 0;
    bool hasLoweredFaces_ = false;
};

struct MeshOptions {
    bool ambientOcclusion = true;
    /// Keeps the faces of solid cubes and solid fluids on the section's six sides even where a neighbour hides them.
    /// Set it for every section under level of detail, where the neighbour may be drawn at another level: seams then
    /// show no sky. Faces that only this keeps get no ambient occlusion or overlay, and the light of an open cell above
    /// them. Level 0 can do without it if no fluid is solid and every other level comes from downsample(), which is
    /// solid wherever level 0 is.
    bool closed = false;
    /// Optional. A face takes the value of the cell in front of it, a shape that of its own cell, ORed into the high
    /// 16 bits of Quad::data. Only faces with equal data merge.
    const SectionCells* light = nullptr;
    /// Optional, in place of `light`. A corner takes the mean of the cells around it that are not solid cubes: for a
    /// face those in front of it. With this or `tints` the mesh is shaded, and Material::data must fit 16 bits.
    /// docs/layouts.md has the rules in full.
    const SectionChannels* smoothLight = nullptr;
    /// Optional: colours for Material::tint, such as of grass, of leaves and of water. A corner takes the mean of the
    /// cells around it. One that is null or missing is white.
    std::span<const SectionChannels* const> tints = {};
};

/// Throws InvalidArgument for a block id or shape run that the palette lacks, for a material whose fluid or overlay
/// breaks the rules above, and for `light` or data over 16 bits in a shaded mesh.
TERRACULL_API SectionMesh meshSection(const SectionCells& blocks, const Palette& palette,
                                      const MeshOptions& options = {});

/// Halves eight sections into the one above them. Child (x, y, z) is at index x + 2 * y + 4 * z; null is all block 0.
///
/// A cell that holds any solid cube becomes a solid cube, with one exception below, so thin floors and walls stay. It
/// takes the look of what is seen from above, water included. Cells of cutout or translucent cubes alone keep those.
/// A translucent sea that ends halfway up a cell sinks to the cell beneath. If that is ground or lies in another
/// section, it becomes its stand-in. Without one, it fills the cell and is left out of the shell, so that it has sides.
/// A fluid counts as a cube of its layer, and shapes that stand in one as that fluid. Its surface takes the id, among
/// those that look the same, that comes nearest to its height from below: one for each sixteenth keeps a sea level.
/// Shapes that hide at least half their cell from above, such as snow and slabs, stay where most of a cell shows them,
/// and move up a cell if they share theirs with a cube. In the top layer they cannot, so the cube becomes their
/// stand-in, or else gives way to them unless it is a thin floor or something stands on it. Other shapes vanish.
/// The result's shell is the children's shell, halved along its faces. Block 0 must be empty.
TERRACULL_API SectionCells downsample(const std::array<const SectionCells*, 8>& children, const Palette& palette);

/// Halves MeshOptions::smoothLight. `blocks` are the children as downsample() takes them, and a null child of `light`
/// is all `missing`: daylight, as a rule. A cell takes the mean of the light that lies on the solid cubes, shapes and
/// surfaces of fluid that are seen down through it, as far as the bottom of the cell beneath. Without any, it takes the
/// mean of its own cells that are not solid cubes, or else of all eight.
TERRACULL_API SectionChannels downsampleLight(const std::array<const SectionCells*, 8>& blocks,
                                              const std::array<const SectionChannels*, 8>& light,
                                              const Palette& palette, std::uint32_t missing);
/// The same for MeshOptions::light, whose bits are the host's: a cell takes the commonest value, the upper at a tie.
TERRACULL_API SectionCells downsampleLight(const std::array<const SectionCells*, 8>& blocks,
                                           const std::array<const SectionCells*, 8>& light, const Palette& palette,
                                           std::uint16_t missing);
/// Halves one of MeshOptions::tints. A cell takes the mean of its eight, and a null child is all `missing`.
TERRACULL_API SectionChannels downsampleTint(const std::array<const SectionChannels*, 8>& tint, std::uint32_t missing);

}  // namespace terracull
