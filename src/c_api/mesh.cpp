#include "c_api/handles.hpp"
#include "common/fail.hpp"

#include <algorithm>
#include <cstddef>
#include <forward_list>
#include <limits>

namespace terracull::c_api {

template <>
struct Twin<TcQuadDesc> {
    using Cpp = QuadDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.cell, cpp.cell);
        copy(c.facing, cpp.facing, Facing::Unassigned, "facing");
        copy(c.width, cpp.width);
        copy(c.height, cpp.height);
        copy(c.ambientOcclusion, cpp.ambientOcclusion);
        copy(c.doubleSided, cpp.doubleSided);
        copy(c.data, cpp.data);
        copy(c.shape, cpp.shape);
        copy(c.lowering, cpp.lowering);
    }
};

template <>
struct Twin<TcShape> {
    using Cpp = Shape;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.corner, cpp.corner);
        copy(c.edgeU, cpp.edgeU);
        copy(c.edgeV, cpp.edgeV);
        copy(c.hiddenBy, cpp.hiddenBy, Facing::Unassigned, "hiddenBy");
        copy(c.skew, cpp.skew);
        copy(c.uv, cpp.uv);
    }
};

template <>
struct Twin<TcMaterial> {
    using Cpp = Material;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.form, cpp.form, Material::Form::Fluid, "form");
        copy(c.layer, cpp.layer, Layer::Translucent, "layer");
        copy(c.doubleSided, cpp.doubleSided);
        copy(c.joins, cpp.joins);
        copy(c.data, cpp.data);
        copy(c.firstShape, cpp.firstShape);
        copy(c.shapeCount, cpp.shapeCount);
        copy(c.fluidHeight, cpp.fluidHeight);
    }
};

template <>
struct Twin<TcMeshOptions> {
    using Cpp = MeshOptions;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.ambientOcclusion, cpp.ambientOcclusion);
        copy(c.closed, cpp.closed);
    }
};

namespace {

static_assert(TC_LAYER_COUNT == kLayerCount && TC_CLUSTER_QUADS == kClusterQuads && TC_MAX_LOWERING == kMaxLowering);
static_assert(TC_CELLS_SIDE == SectionCells::kSide && TC_SECTION_CELLS == SectionCells{}.values.size());
// A mesh's quads and shades are shown to C in place.
static_assert(sizeof(TcQuad) == sizeof(Quad) && offsetof(TcQuad, data) == offsetof(Quad, data));
static_assert(sizeof(TcShade) == sizeof(Shade) && offsetof(TcShade, tint) == offsetof(Shade, tint));

constexpr std::int32_t kNoStandIn = -1;
constexpr std::size_t kChildren = 8;
/// Material::tint can name no more.
constexpr std::size_t kMaxTints = UINT8_MAX + 1;

TcMaterial defaultMaterial() {
    auto material = toC<TcMaterial>();
    material.solidStandIn = kNoStandIn;
    return material;
}

/// An optional index, which another member turns on. One that is given and not turned on is surely a slip.
template <typename Index>
std::optional<Index> indexIf(std::uint32_t on, const char* onName, std::uint32_t index, const char* name) {
    if (on != 0) return checkedEnum(index, std::numeric_limits<Index>::max(), name);
    if (index != 0) detail::fail(ErrorCode::InvalidArgument, name, " is ", index, ", but ", onName, " is 0");
    return std::nullopt;
}

Material readMaterial(const TcMaterial* material) {
    const TcMaterial given = readStruct(material, defaultMaterial(), "a material");
    Material result = toCpp(given);
    if (given.solidStandIn != kNoStandIn) {
        result.solidStandIn = checkedEnum<BlockId>(given.solidStandIn, UINT16_MAX, "solidStandIn");
    }
    result.fluid = indexIf<BlockId>(given.hasFluid, "hasFluid", given.fluid, "fluid");
    result.overlay = indexIf<BlockId>(given.overlaidFacings, "overlaidFacings", given.overlay, "overlay");
    result.tint = indexIf<std::uint8_t>(given.tintedFacings, "tintedFacings", given.tint, "tint");
    if (result.overlay)
        result.overlaidFacings = checkedEnum<std::uint8_t>(given.overlaidFacings, kAllFacings, "overlaidFacings");
    if (result.tint)
        result.tintedFacings = checkedEnum<std::uint8_t>(given.tintedFacings, kAllFacings, "tintedFacings");
    result.merges = given.neverMerges == 0;
    return result;
}

SectionCells readCells(const std::uint16_t& first) {
    SectionCells cells;
    std::memcpy(cells.values.data(), &first, sizeof cells.values);
    return cells;
}

/// Copies of a call's smooth light and tints.
class ChannelCopies {
public:
    /// Null for null. The copy lives as long as this does.
    const SectionChannels* of(const std::uint32_t* values) {
        if (!values) return nullptr;
        SectionChannels& copy = copies_.emplace_front();
        std::memcpy(copy.values.data(), values, sizeof copy.values);
        return &copy;
    }

private:
    std::forward_list<SectionChannels> copies_;
};

/// Copies of a section's eight children, any of which may be null.
template <typename Cells>
class ChildCopies {
public:
    template <typename Value>
    ChildCopies(const Value* const* children, const char* name) {
        const auto given = needArray(children, kChildren, name);
        for (std::size_t child = 0; child < kChildren; ++child) {
            if (!given[child]) continue;
            Cells& copy = copies_.emplace_front();
            std::copy_n(given[child], copy.values.size(), copy.values.begin());
            present[child] = &copy;
        }
    }

    std::array<const Cells*, kChildren> present{};

private:
    std::forward_list<Cells> copies_;
};

template <typename Cells, typename Value>
void writeCells(const Cells& cells, Value* out, const char* name) {
    std::ranges::copy(cells.values, &need(out, name));
}

std::array<std::vector<Quad>, kLayerCount> readQuads(const TcQuad* const* quadsByLayer, const size_t* countsByLayer) {
    const auto layers = needArray(quadsByLayer, kLayerCount, "quadsByLayer");
    const auto counts = needArray(countsByLayer, kLayerCount, "countsByLayer");
    std::array<std::vector<Quad>, kLayerCount> quads;
    for (std::size_t layer = 0; layer < quads.size(); ++layer) {
        for (const TcQuad& quad : needArray(layers[layer], counts[layer], "a layer's quads")) {
            quads[layer].push_back({quad.geometry, quad.data});
        }
    }
    return quads;
}

Palette paletteOf(const TcPalette* palette) {
    const TcPalette& tables = need(palette, "palette");
    return {tables.materials, tables.shapes};
}

}  // namespace

std::vector<Shape> readShapes(const TcShape* shapes, std::size_t count) {
    std::vector<Shape> result;
    forEachStruct(shapes, count, "a shape", [&](const TcShape* given) {
        Shape& shape = result.emplace_back(input(given, "a shape"));
        // An initialiser that was written before there was a uv leaves zeros.
        if (shape.uv == decltype(shape.uv){}) shape.uv = Shape{}.uv;
    });
    return result;
}

}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcQuadDescInit(TcQuadDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcQuadDesc>());
}

TcStatus tcShapeInit(TcShape* shape, size_t structSize) {
    return initStruct(shape, structSize, toC<TcShape>());
}

TcStatus tcMaterialInit(TcMaterial* material, size_t structSize) {
    return initStruct(material, structSize, defaultMaterial());
}

TcStatus tcMeshOptionsInit(TcMeshOptions* options, size_t structSize) {
    return initStruct(options, structSize, toC<TcMeshOptions>());
}

TcStatus tcPackQuad(const TcQuadDesc* desc, TcQuad* outQuad) {
    return guarded([&] { assign(need(outQuad, "outQuad"), packQuad(input(desc, "desc"))); });
}

TcStatus tcUnpackQuad(const TcQuad* quad, TcQuadDesc* outDesc) {
    return guarded([&] {
        const TcQuad& packed = need(quad, "quad");
        Output(outDesc, "outDesc").write(toC<TcQuadDesc>(unpackQuad({packed.geometry, packed.data})));
    });
}

TcStatus tcShapeThrough(const float* corners, TcShape* outShape) {
    return guarded([&] {
        std::array<glm::vec3, 4> points{};
        std::memcpy(static_cast<void*>(&points), &need(corners, "corners"), sizeof points);
        Output(outShape, "outShape").write(toC<TcShape>(shapeThrough(points)));
    });
}

TcStatus tcPaletteCreate(const TcMaterial* materials, size_t materialCount, const TcShape* shapes, size_t shapeCount,
                         TcPalette** outPalette) {
    return guarded([&] {
        TcPalette*& out = need(outPalette, "outPalette");
        auto palette = std::make_unique<TcPalette>();
        forEachStruct(materials, materialCount, "a material",
                      [&](const TcMaterial* material) { palette->materials.push_back(readMaterial(material)); });
        palette->shapes = readShapes(shapes, shapeCount);
        out = palette.release();
    });
}

void tcPaletteDestroy(TcPalette* palette) {
    delete palette;
}

TcStatus tcMeshSection(const uint16_t* blocks, const TcPalette* palette, const TcMeshOptions* options,
                       TcMesh** outMesh) {
    return guarded([&] {
        TcMesh*& out = need(outMesh, "outMesh");
        const auto defaults = toC<TcMeshOptions>();
        const TcMeshOptions given = options ? readStruct(options, defaults, "options") : defaults;
        MeshOptions meshOptions = toCpp(given);
        std::optional<SectionCells> light;
        if (given.light) meshOptions.light = &light.emplace(readCells(*given.light));
        ChannelCopies copies;
        std::vector<const SectionChannels*> tints;
        for (const std::uint32_t* tint : needArray(given.tints, std::min(given.tintCount, kMaxTints), "tints")) {
            tints.push_back(copies.of(tint));
        }
        meshOptions.smoothLight = copies.of(given.smoothLight);
        meshOptions.tints = tints;
        out = new TcMesh{meshSection(readCells(need(blocks, "blocks")), paletteOf(palette), meshOptions)};
    });
}

TcStatus tcMeshCreate(const TcQuad* const* quadsByLayer, const size_t* countsByLayer, TcMesh** outMesh) {
    return guarded([&] {
        TcMesh*& out = need(outMesh, "outMesh");
        out = new TcMesh{SectionMesh(readQuads(quadsByLayer, countsByLayer))};
    });
}

TcStatus tcMeshCreateShaded(const TcQuad* const* quadsByLayer, const size_t* countsByLayer,
                            const TcShade* const* shadesByLayer, TcMesh** outMesh) {
    return guarded([&] {
        TcMesh*& out = need(outMesh, "outMesh");
        auto quads = readQuads(quadsByLayer, countsByLayer);
        const auto given = needArray(shadesByLayer, kLayerCount, "shadesByLayer");
        std::array<std::vector<QuadShades>, kLayerCount> shades;
        for (std::size_t layer = 0; layer < shades.size(); ++layer) {
            if (!given[layer] || quads[layer].empty()) continue;
            shades[layer].resize(quads[layer].size());
            std::memcpy(static_cast<void*>(shades[layer].data()), given[layer], std::span(shades[layer]).size_bytes());
        }
        out = new TcMesh{SectionMesh(std::move(quads), shades)};
    });
}

void tcMeshDestroy(TcMesh* mesh) {
    delete mesh;
}

TcStatus tcMeshLayer(const TcMesh* mesh, TcLayer layer, TcLayerMesh* outLayer) {
    return guarded([&] {
        const auto& source = need(mesh, "mesh").mesh.layer(checkedEnum(layer, Layer::Translucent, "layer"));
        TcLayerMesh result{.quads = reinterpret_cast<const TcQuad*>(source.quads.data()),
                           .quadCount = source.quads.size(),
                           .clusters = source.clusters.data(),
                           .clusterCount = source.clusters.size(),
                           .cornerShades = reinterpret_cast<const std::uint16_t*>(source.cornerShades.data()),
                           .cornerShadeCount = source.cornerShades.size(),
                           .shades = reinterpret_cast<const TcShade*>(source.shades.data()),
                           .shadeCount = source.shades.size()};
        assign(result.posts, source.posts);
        assign(result.bounds, source.bounds);
        Output(outLayer, "outLayer").write(result);
    });
}

TcStatus tcMeshShapesNeeded(const TcMesh* mesh, uint32_t* outCount) {
    return guarded([&] { need(outCount, "outCount") = need(mesh, "mesh").mesh.shapesNeeded(); });
}

TcStatus tcMeshHasLoweredFaces(const TcMesh* mesh, TcBool* outHasAny) {
    return guarded([&] { need(outHasAny, "outHasAny") = need(mesh, "mesh").mesh.hasLoweredFaces(); });
}

TcStatus tcDownsample(const uint16_t* const* children, const TcPalette* palette, uint16_t* outBlocks) {
    return guarded([&] {
        const ChildCopies<SectionCells> copies(children, "children");
        writeCells(downsample(copies.present, paletteOf(palette)), outBlocks, "outBlocks");
    });
}

TcStatus tcDownsampleLight(const uint16_t* const* blocks, const uint16_t* const* light, const TcPalette* palette,
                           uint16_t missing, uint16_t* outLight) {
    return guarded([&] {
        const ChildCopies<SectionCells> ids(blocks, "blocks");
        const ChildCopies<SectionCells> values(light, "light");
        writeCells(downsampleLight(ids.present, values.present, paletteOf(palette), missing), outLight, "outLight");
    });
}

TcStatus tcDownsampleSmoothLight(const uint16_t* const* blocks, const uint32_t* const* light, const TcPalette* palette,
                                 uint32_t missing, uint32_t* outLight) {
    return guarded([&] {
        const ChildCopies<SectionCells> ids(blocks, "blocks");
        const ChildCopies<SectionChannels> values(light, "light");
        writeCells(downsampleLight(ids.present, values.present, paletteOf(palette), missing), outLight, "outLight");
    });
}

TcStatus tcDownsampleTint(const uint32_t* const* tint, uint32_t missing, uint32_t* outTint) {
    return guarded([&] {
        const ChildCopies<SectionChannels> values(tint, "tint");
        writeCells(downsampleTint(values.present, missing), outTint, "outTint");
    });
}
