// Finds which faces and shapes of a section show. face_merger.hpp makes quads of the faces.
#include <terracull/mesh.hpp>

#include "mesh/buried_light.hpp"
#include "mesh/mesh_builder.hpp"
#include "mesh/shape_shader.hpp"
#include "mesh/side_cells.hpp"
#include "mesh/styled_looks.hpp"

namespace terracull {
namespace {

using namespace detail;

/// The looks of cubes where nothing is shaded, overlaid or kept from merging: a face needs no work of its own.
struct PlainLooks {
    MeshJob& job;
    const BlockMasks& masks;

    template <int kFacing>
    static void prepare(int, std::uint64_t, std::uint64_t&, std::uint64_t&) {}

    template <int kFacing>
    [[nodiscard]] bool alike(Owner faceA, Owner faceB) const {
        if (job.blocks[faceA.index] == job.blocks[faceB.index] && job.light == nullptr) return true;
        const Material& a = job.materials[job.blocks[faceA.index]];
        const Material& b = job.materials[job.blocks[faceB.index]];
        return dataOf<kFacing>(a, faceA.index) == dataOf<kFacing>(b, faceB.index) && a.layer == b.layer &&
               a.doubleSided == b.doubleSided;
    }

    template <int kFacing>
    void emit(Owner face, std::uint32_t geometry) {
        const Material& material = job.materials[job.blocks[face.index]];
        job.add(material, {geometry | packSides(0, material.doubleSided), dataOf<kFacing>(material, face.index)});
    }

    template <int kFacing>
    [[nodiscard]] std::uint32_t dataOf(const Material& material, int index) const {
        return material.data[kFacing] | job.lightAt(index + frontValue(kFacing));
    }

    template <int kFacing>
    void meshCubeFaces(CellBits& faces, std::uint64_t words, Shading shading) {
        FaceMerger<kFacing, PlainLooks>(*this, masks).run(faces, words, shading);
    }
};

/// The cells of a word that lie on the side of the section that `facing` points to.
constexpr std::uint64_t cellsOnSide(int facing, int word) {
    constexpr std::uint64_t kAll = ~std::uint64_t{0};
    const int side = facing < 3 ? kSectionSize - 1 : 0;
    if (facing % 3 == 0) return kEachRow << side;
    if (facing % 3 == 1) return word / 4 == side ? kAll : 0;
    return word % 4 == side / 4 ? std::uint64_t{0xFFFF} << side % 4 * kSectionSize : 0;
}

/// Meshes one facing of `cubes`, which lie in `words`.
template <int kFacing, typename Looks>
void meshFacing(Looks& looks, const BlockMasks& masks, const CellBits& cubes, std::uint64_t words, Shading shading) {
    CellBits faces{};
    words = wordsWhere(words, [&](int word) {
        const std::uint64_t covered = masks.solid(word, frontStep(kFacing));
        std::uint64_t found =
            cubes[word] &
            (shading == Shading::Buried ? covered & masks.solid(word) & cellsOnSide(kFacing, word) : ~covered);
        if (const std::uint64_t joining = found & masks.joining[word]) {
            found &= ~sameAsNeighbour(looks.job.blocks, word, joining, frontValue(kFacing));
        }
        return faces[word] = found;
    });
    if (words != 0) looks.template meshCubeFaces<kFacing>(faces, words, shading);
}

template <typename Looks>
TERRACULL_ONE_PIECE void meshCubes(Looks& looks, const BlockMasks& masks, const CellBits& cubes, Shading shading) {
    // Underground, many words are solid all round. Dropping those here spares each facing a look at them.
    const std::uint64_t words = wordsWhere(~std::uint64_t{0}, [&](int word) {
        if (shading == Shading::Buried || shading == Shading::Translucent) return cubes[word];
        const auto bothSides = [&](int axis) {
            return masks.solid(word, kRowStep[axis]) & masks.solid(word, -kRowStep[axis]);
        };
        return cubes[word] & ~(bothSides(0) & bothSides(1) & bothSides(2));
    });
    if (words == 0) return;
    forEachFacing([&](auto facing) { meshFacing<facing()>(looks, masks, cubes, words, shading); });
}

/// Runs `mesh` for the faces that only `closed` keeps: they take another light, and are put aside.
template <typename Mesh>
void meshWalls(MeshJob& job, const BlockMasks& masks, const MeshOptions& options, const Mesh& mesh) {
    std::optional<SectionCells> buriedLight;
    const std::uint16_t* const light = job.light;
    if (light != nullptr) job.light = buriedLight.emplace(BuriedLight(masks).inFront(*options.light)).values.data();
    std::vector<Quad>& solid = job.quads[static_cast<std::size_t>(Layer::Solid)];
    solid.swap(job.walls);
    mesh();
    solid.swap(job.walls);
    job.light = light;
}

template <typename Looks>
void meshAllCubes(Looks& looks, const BlockMasks& masks, const MeshOptions& options) {
    meshCubes(looks, masks, masks.opaque, options.ambientOcclusion ? Shading::Occluded : Shading::Flat);
    meshCubes(looks, masks, masks.translucent, Shading::Translucent);
    if (!options.closed) return;
    meshWalls(looks.job, masks, options, [&] { meshCubes(looks, masks, masks.opaque, Shading::Buried); });
}

/// With Shading::Buried, the faces on the section's sides that are otherwise left out.
TERRACULL_ONE_PIECE void meshFluid(StyledLooks& looks, FluidCells& fluid, Shading shading) {
    const std::uint64_t wet = wordsWhere(~std::uint64_t{0}, [&](int word) { return fluid.cells(word); });
    forEachFacing([&](auto facing) {
        CellBits faces{};
        const std::uint64_t words = wordsWhere(wet, [&](int word) {
            const std::uint64_t shown = fluid.faces(word, facing());
            return faces[word] =
                       shading == Shading::Buried ? fluid.cells(word) & cellsOnSide(facing(), word) & ~shown : shown;
        });
        if (words != 0) looks.meshFluidFaces<facing()>(faces, words, fluid, shading);
    });
}

bool isHidden(const Shape& shape, const BlockMasks& masks, int bit) {
    if (shape.hiddenBy >= Facing::Unassigned) return false;
    return (masks.solid(bit >> 6, frontStep(static_cast<int>(shape.hiddenBy))) >> (bit & 63) & 1) != 0;
}

/// `lightOf` gives the high half of a shape's data.
template <typename LightOf>
TERRACULL_ONE_PIECE void placeShapes(MeshJob& job, const BlockMasks& masks, std::span<const Shape> shapes,
                                     LightOf&& lightOf) {
    for (int word = 0; word < kCellWords; ++word) {
        for (std::uint64_t rest = masks.shapes[word]; rest != 0; rest &= rest - 1) {
            const int bit = word * 64 + std::countr_zero(rest);
            const auto [cell, index] = placeOf(word, bit & 63);
            const Material& material = job.materials[job.blocks[index]];
            const std::uint32_t geometry = cell | packSides(layout::tcUnassigned, material.doubleSided);
            const std::uint32_t end = std::uint32_t{material.firstShape} + material.shapeCount;
            for (std::uint32_t shape = material.firstShape; shape < end; ++shape) {
                if (isHidden(shapes[shape], masks, bit)) continue;
                job.add(material, {geometry | shape << layout::tcQuadShapeShift,
                                   material.data.back() | lightOf(Owner{bit, index}, material, shapes[shape])});
            }
        }
    }
}

/// `shader` is null if the mesh is not shaded.
void meshBlocks(MeshJob& job, const BlockMasks& masks, const Palette& palette, const MeshOptions& options,
                const MaterialUse& use, CornerShader* shader) {
    StyledLooks styled(job, masks, use, shader);
    if (shader != nullptr || use.overlays || use.unmerged) {
        meshAllCubes(styled, masks, options);
    } else {
        PlainLooks plain{job, masks};
        meshAllCubes(plain, masks, options);
    }
    for (const BlockId id : use.fluids) {
        FluidCells fluid(job.blocks, palette, masks, id);
        meshFluid(styled, fluid, Shading::Flat);
        if (options.closed && palette.materials[id].layer == Layer::Solid)
            meshWalls(job, masks, options, [&] { meshFluid(styled, fluid, Shading::Buried); });
    }
    if (shader != nullptr) {
        placeShapes(job, masks, palette.shapes, ShapeShader(*shader));
    } else {
        placeShapes(job, masks, palette.shapes,
                    [&job](Owner owner, const Material&, const Shape&) { return job.lightAt(owner.index); });
    }
}

}  // namespace

SectionMesh meshSection(const SectionCells& blocks, const Palette& palette, const MeshOptions& options) {
    const bool shaded = options.smoothLight != nullptr || !options.tints.empty();
    if (shaded && options.light != nullptr) {
        fail(
            ErrorCode::InvalidArgument,
            "MeshOptions has light as well as smoothLight or tints; both would take the high 16 bits of a quad's data");
    }
    const BlockMasks masks(blocks, palette);
    const MaterialUse use = checkedUse(palette, masks.ids, shaded);
    MeshJob job{blocks.values.data(), palette.materials.data(),
                options.light != nullptr ? options.light->values.data() : nullptr};
    // Enough for most sections. The finished mesh is a copy of the exact size.
    constexpr std::size_t kUsualLayerQuads = 2048;
    for (std::vector<Quad>& quads : job.quads) quads.reserve(kUsualLayerQuads);
    if (options.closed) job.walls.reserve(kUsualLayerQuads);

    SectionMesh mesh;
    const auto arrange = [&](const ShadeTables* tables) {
        std::vector<Quad>& solid = job.quads[static_cast<std::size_t>(Layer::Solid)];
        solid.insert(solid.end(), job.walls.begin(), job.walls.end());
        MeshBuilder::arrange(mesh, job.quads, tables, job.walls.size());
    };
    if (shaded) {
        CornerShader shader(masks, options, use);
        meshBlocks(job, masks, palette, options, use, &shader);
        arrange(&shader.tables);
    } else {
        meshBlocks(job, masks, palette, options, use, nullptr);
        arrange(nullptr);
    }
    MeshBuilder::setSideCells(mesh,
                              options.closed ? findSideCells(blocks, palette, masks, use.fluids) : openSideCells());
    return mesh;
}

}  // namespace terracull
