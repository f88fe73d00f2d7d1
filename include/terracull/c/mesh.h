/* Part of terracull.h: the mesher. See mesh.hpp. */
#ifndef TERRACULL_C_MESH_H
#define TERRACULL_C_MESH_H

#include <terracull/c/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TcPalette TcPalette;
typedef struct TcMesh TcMesh;

typedef uint32_t TcLayer;
enum { TC_LAYER_SOLID, TC_LAYER_CUTOUT, TC_LAYER_TRANSLUCENT };

/* Blocks, light and tints are arrays of TC_SECTION_CELLS. Cell (x, y, z), each from -1 to 16, is element
 * ((y + 1) * TC_CELLS_SIDE + (z + 1)) * TC_CELLS_SIDE + (x + 1). */
enum { TC_LAYER_COUNT = 3, TC_CELLS_SIDE = 18, TC_SECTION_CELLS = 5832, TC_CLUSTER_QUADS = 16, TC_MAX_LOWERING = 14 };

typedef struct TcQuad {
    uint32_t geometry;
    uint32_t data;
} TcQuad;

typedef struct TcQuadDesc {
    uint32_t structSize;
    int32_t cell[3];
    TcFacing facing;
    int32_t width;
    int32_t height;
    uint8_t ambientOcclusion[4];
    TcBool doubleSided;
    uint32_t data;
    uint16_t shape;
    uint16_t reserved; /* Ignored. It keeps the next member out of what was padding in the first release. */
    uint8_t lowering[4];
} TcQuadDesc;

typedef struct TcShape {
    uint32_t structSize;
    float corner[3];
    float edgeU[3];
    float edgeV[3];
    TcFacing hiddenBy;
    float skew[3];
    float uv[4][2]; /* All zeros stands for the default. */
} TcShape;

typedef uint32_t TcForm;
enum { TC_FORM_EMPTY, TC_FORM_CUBE, TC_FORM_SHAPES, TC_FORM_FLUID };

typedef struct TcMaterial {
    uint32_t structSize;
    TcForm form;
    TcLayer layer;
    TcBool doubleSided;
    TcBool joins;
    uint32_t data[TC_FACING_COUNT];
    uint16_t firstShape;
    uint16_t shapeCount;
    int32_t solidStandIn; /* A block id, or -1 for none. */
    TcBool hasFluid;
    uint32_t fluid; /* A block id. It needs hasFluid. */
    float fluidHeight;
    uint32_t overlaidFacings; /* A bit for each facing, or 0 for no overlay. */
    uint32_t overlay;         /* A block id. It needs overlaidFacings. */
    uint32_t tintedFacings;   /* A bit for each facing, or 0 for no tint. */
    uint32_t tint;            /* An index into TcMeshOptions::tints, up to 255. It needs tintedFacings. */
    TcBool neverMerges;       /* The opposite of Material::merges, so that 0 is the default. */
} TcMaterial;

typedef struct TcShade {
    uint32_t light;
    uint32_t tint;
} TcShade;

typedef struct TcMeshOptions {
    uint32_t structSize;
    TcBool ambientOcclusion;
    const uint16_t* light; /* Optional. */
    TcBool closed;
    const uint32_t* smoothLight;  /* Optional. */
    const uint32_t* const* tints; /* Any of them may be null. */
    size_t tintCount;
} TcMeshOptions;

/* The arrays live as long as the mesh. */
typedef struct TcLayerMesh {
    uint32_t structSize;
    const TcQuad* quads;
    size_t quadCount;
    const uint32_t* clusters;
    size_t clusterCount;
    uint32_t posts[TC_POST_COUNT];
    TcBounds bounds;
    const uint16_t* cornerShades; /* Entries of four indices each. */
    size_t cornerShadeCount;      /* In entries. */
    const TcShade* shades;
    size_t shadeCount;
} TcLayerMesh;

TERRACULL_API TcStatus tcQuadDescInit(TcQuadDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcShapeInit(TcShape* shape, size_t structSize);
TERRACULL_API TcStatus tcMaterialInit(TcMaterial* material, size_t structSize);
TERRACULL_API TcStatus tcMeshOptionsInit(TcMeshOptions* options, size_t structSize);

TERRACULL_API TcStatus tcPackQuad(const TcQuadDesc* desc, TcQuad* outQuad);
TERRACULL_API TcStatus tcUnpackQuad(const TcQuad* quad, TcQuadDesc* outDesc);
/* `corners` has x, y and z for each of four. */
TERRACULL_API TcStatus tcShapeThrough(const float* corners, TcShape* outShape);

/* Copies both tables. */
TERRACULL_API TcStatus tcPaletteCreate(const TcMaterial* materials, size_t materialCount, const TcShape* shapes,
                                       size_t shapeCount, TcPalette** outPalette);
TERRACULL_API void tcPaletteDestroy(TcPalette* palette);

/* Null options are the defaults. */
TERRACULL_API TcStatus tcMeshSection(const uint16_t* blocks, const TcPalette* palette, const TcMeshOptions* options,
                                     TcMesh** outMesh);
/* From the host's own quads. Both arrays have TC_LAYER_COUNT elements. */
TERRACULL_API TcStatus tcMeshCreate(const TcQuad* const* quadsByLayer, const size_t* countsByLayer, TcMesh** outMesh);
/* The same, with light and tint. Each of `shadesByLayer` is null, or has four shades for each of the layer's quads. */
TERRACULL_API TcStatus tcMeshCreateShaded(const TcQuad* const* quadsByLayer, const size_t* countsByLayer,
                                          const TcShade* const* shadesByLayer, TcMesh** outMesh);
TERRACULL_API void tcMeshDestroy(TcMesh* mesh);
TERRACULL_API TcStatus tcMeshLayer(const TcMesh* mesh, TcLayer layer, TcLayerMesh* outLayer);
TERRACULL_API TcStatus tcMeshShapesNeeded(const TcMesh* mesh, uint32_t* outCount);
TERRACULL_API TcStatus tcMeshHasLoweredFaces(const TcMesh* mesh, TcBool* outHasAny);
/* `children` has eight elements, which may be null. */
TERRACULL_API TcStatus tcDownsample(const uint16_t* const* children, const TcPalette* palette, uint16_t* outBlocks);
/* So have `blocks`, `light` and `tint`. These halve the members of TcMeshOptions that they are named for. */
TERRACULL_API TcStatus tcDownsampleLight(const uint16_t* const* blocks, const uint16_t* const* light,
                                         const TcPalette* palette, uint16_t missing, uint16_t* outLight);
TERRACULL_API TcStatus tcDownsampleSmoothLight(const uint16_t* const* blocks, const uint32_t* const* light,
                                               const TcPalette* palette, uint32_t missing, uint32_t* outLight);
TERRACULL_API TcStatus tcDownsampleTint(const uint32_t* const* tint, uint32_t missing, uint32_t* outTint);

#ifdef __cplusplus
}
#endif

#endif
