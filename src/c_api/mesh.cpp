#include "c_api/handles.hpp"

#include <cstddef>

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
    }
};

template <>
struct Twin<TcMaterial> {
    using Cpp = Material;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.form, cpp.form, Material::Form::Shapes, "form");
        copy(c.layer, cpp.layer, Layer::Translucent, "layer");
        copy(c.doubleSided, cpp.doubleSided);
        copy(c.joins, cpp.joins);
        copy(c.data, cpp.data);
        copy(c.firstShape, cpp.firstShape);
        copy(c.shapeCount, cpp.shapeCount);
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

static_assert(TC_LAYER_COUNT == kLayerCount && TC_CLUSTER_QUADS == kClusterQuads);
static_assert(TC_CELLS_SIDE == SectionCells::kSide && TC_SECTION_CELLS == SectionCells{}.values.size());
// A mesh's quads are shown to C in place.
static_assert(sizeof(TcQuad) == sizeof(Quad) && offsetof(TcQuad, data) == offsetof(Quad, data));

constexpr std::int32_t kNoStandIn = -1;
constexpr std::size_t kChildren = 8;

TcMaterial defaultMaterial() {
    auto material = toC<TcMaterial>();
    material.solidStandIn = kNoStandIn;
    return material;
}

Material readMaterial(const TcMaterial* material) {
    const TcMaterial given = readStruct(material, defaultMaterial(), "a material");
    Material result = toCpp(given);
    if (given.solidStandIn != kNoStandIn) {
        result.solidStandIn = checkedEnum<BlockId>(given.solidStandIn, UINT16_MAX, "solidStandIn");
    }
    return result;
}

SectionCells readCells(const std::uint16_t& first) {
    SectionCells cells;
    std::memcpy(cells.values.data(), &first, sizeof cells.values);
    return cells;
}

Palette paletteOf(const TcPalette* palette) {
    const TcPalette& tables = need(palette, "palette");
    return {tables.materials, tables.shapes};
}

}  // namespace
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

TcStatus tcPaletteCreate(const TcMaterial* materials, size_t materialCount, const TcShape* shapes, size_t shapeCount,
                         TcPalette** outPalette) {
    return guarded([&] {
        TcPalette*& out = need(outPalette, "outPalette");
        auto palette = std::make_unique<TcPalette>();
        forEachStruct(materials, materialCount, "a material",
                      [&](const TcMaterial* material) { palette->materials.push_back(readMaterial(material)); });
        forEachStruct(shapes, shapeCount, "a shape",
                      [&](const TcShape* shape) { palette->shapes.push_back(input(shape, "a shape")); });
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
        out = new TcMesh{meshSection(readCells(need(blocks, "blocks")), paletteOf(palette), meshOptions)};
    });
}

TcStatus tcMeshCreate(const TcQuad* const* quadsByLayer, const size_t* countsByLayer, TcMesh** outMesh) {
    return guarded([&] {
        TcMesh*& out = need(outMesh, "outMesh");
        const auto layers = needArray(quadsByLayer, kLayerCount, "quadsByLayer");
        const auto counts = needArray(countsByLayer, kLayerCount, "countsByLayer");
        std::array<std::vector<Quad>, kLayerCount> quads;
        for (std::size_t layer = 0; layer < quads.size(); ++layer) {
            for (const TcQuad& quad : needArray(layers[layer], counts[layer], "a layer's quads")) {
                quads[layer].push_back({quad.geometry, quad.data});
            }
        }
        out = new TcMesh{SectionMesh(std::move(quads))};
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
                           .clusterCount = source.clusters.size()};
        assign(result.posts, source.posts);
        assign(result.bounds, source.bounds);
        Output(outLayer, "outLayer").write(result);
    });
}

TcStatus tcMeshShapesNeeded(const TcMesh* mesh, uint32_t* outCount) {
    return guarded([&] { need(outCount, "outCount") = need(mesh, "mesh").mesh.shapesNeeded(); });
}

TcStatus tcDownsample(const uint16_t* const* children, const TcPalette* palette, uint16_t* outBlocks) {
    return guarded([&] {
        const auto given = needArray(children, kChildren, "children");
        std::vector<SectionCells> cells(kChildren);
        std::array<const SectionCells*, kChildren> present{};
        for (std::size_t child = 0; child < kChildren; ++child) {
            if (!given[child]) continue;
            cells[child] = readCells(*given[child]);
            present[child] = &cells[child];
        }
        const SectionCells parent = downsample(present, paletteOf(palette));
        std::memcpy(&need(outBlocks, "outBlocks"), parent.values.data(), sizeof parent.values);
    });
}
