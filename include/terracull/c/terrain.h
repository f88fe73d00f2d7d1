/* Part of terracull.h: Terrain. See terrain.hpp. */
#ifndef TERRACULL_C_TERRAIN_H
#define TERRACULL_C_TERRAIN_H

#include <terracull/c/mesh.h>
#include <terracull/c/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TcTerrain TcTerrain;

typedef struct TcTerrainDesc {
    uint32_t structSize;
    int32_t maxLevel;
    const TcPalette* palette; /* Its shapes are copied. Null if no mesh has any. */
    size_t budgetBytes;
    size_t pageBytes;
    float padding[TC_LAYER_COUNT];
    TcSubmission submission;
    int32_t firstBinding;
    uint32_t reserved; /* Ignored. It keeps the next member out of what was padding in the first release. */
    uint32_t movingBits;
    uint32_t overlayBits;
    TcBool freeCorners;
    int32_t depthBits;
} TcTerrainDesc;

typedef struct TcSectionUpdate {
    uint32_t structSize;
    TcBool leaf;
    TcSectionPos pos;
    const TcMesh* mesh;    /* It is copied. Null removes the section, unless hasWords is set. */
    const uint32_t* words; /* They are copied. They need hasWords. */
    size_t wordCount;
    TcBool hasWords;   /* Without it the section keeps its words. With it, a wordCount of 0 clears them. */
    uint32_t reserved; /* Ignored. It fills what would be padding. */
} TcSectionUpdate;

typedef struct TcQuadRange {
    uint32_t structSize;
    uint32_t page;
    uint32_t baseInstance;
    uint32_t posts[TC_POST_COUNT];
    TcBounds bounds;
} TcQuadRange;

typedef struct TcTerrainStats {
    uint32_t structSize;
    uint32_t pages;
    size_t sections;
    size_t quads[TC_LAYER_COUNT];
    size_t liveBytes; /* These three are MemoryStats. */
    size_t reservedBytes;
    size_t stagingBytes;
} TcTerrainStats;

TERRACULL_API TcStatus tcTerrainDescInit(TcTerrainDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcSectionUpdateInit(TcSectionUpdate* update, size_t structSize);

/* A null `desc` is the defaults. */
TERRACULL_API TcStatus tcTerrainCreate(const TcCullerDesc* culler, const TcTerrainDesc* desc, TcTerrain** outTerrain);
TERRACULL_API void tcTerrainDestroy(TcTerrain* terrain);
TERRACULL_API TcStatus tcTerrainSet(TcTerrain* terrain, const TcSectionPos* pos, const TcMesh* mesh, TcBool leaf);
/* `outRemoved` may be null. */
TERRACULL_API TcStatus tcTerrainRemove(TcTerrain* terrain, const TcSectionPos* pos, TcBool* outRemoved);
TERRACULL_API TcStatus tcTerrainContains(const TcTerrain* terrain, const TcSectionPos* pos, TcBool* outContains);
/* `outFound` may be null. */
TERRACULL_API TcStatus tcTerrainSetWords(TcTerrain* terrain, const TcSectionPos* pos, const uint32_t* words,
                                         size_t count, TcBool* outFound);
/* `outFirst` may be null. No palette changes: to mesh with the shapes, make one that has them at the same indices. */
TERRACULL_API TcStatus tcTerrainAddShapes(TcTerrain* terrain, const TcShape* shapes, size_t count, uint32_t* outFirst);
TERRACULL_API TcStatus tcTerrainEnqueue(TcTerrain* terrain, const TcSectionUpdate* batch, size_t count);
/* `outResult` may be null. If a batch fails, those before it stay applied. */
TERRACULL_API TcStatus tcTerrainCommit(TcTerrain* terrain, size_t uploadBytes, TcCommitResult* outResult);
/* `outDiscarded` may be null. */
TERRACULL_API TcStatus tcTerrainDiscardBatch(TcTerrain* terrain, TcBool* outDiscarded);

/* Null settings are the defaults. */
TERRACULL_API TcStatus tcTerrainCreateView(TcTerrain* terrain, const TcViewSettings* settings, TcView** outView);
TERRACULL_API TcStatus tcTerrainCullEarly(TcTerrain* terrain, TcView* view);
TERRACULL_API TcStatus tcTerrainCullLate(TcTerrain* terrain, TcView* view, const TcDepthSource* depth);
/* The text lives as long as the terrain. */
TERRACULL_API TcStatus tcTerrainVertexGlsl(const TcTerrain* terrain, const char** outGlsl);
/* `seenFrom` may be null. */
TERRACULL_API TcStatus tcTerrainDraw(TcTerrain* terrain, const TcView* view, TcPass pass, TcPhase phase,
                                     const TcView* seenFrom);
TERRACULL_API TcStatus tcTerrainDrawUnculled(TcTerrain* terrain, const TcView* view, TcPass pass);
/* Writes `outRange` only if it is found. */
TERRACULL_API TcStatus tcTerrainLocate(const TcTerrain* terrain, const TcSectionPos* pos, TcPass pass, TcBool* outFound,
                                       TcQuadRange* outRange);
TERRACULL_API TcStatus tcTerrainDrawCommands(TcTerrain* terrain, const TcView* view, uint32_t page,
                                             const TcIndirectCommands* commands);
/* The array is the view's, until the next call of this function for it. */
TERRACULL_API TcStatus tcTerrainWanted(TcTerrain* terrain, TcView* view, const TcSectionPos** outPositions,
                                       size_t* outCount);
/* The culler belongs to the terrain. */
TERRACULL_API TcStatus tcTerrainCuller(TcTerrain* terrain, TcCuller** outCuller);
TERRACULL_API TcStatus tcTerrainStats(const TcTerrain* terrain, TcTerrainStats* outStats);

#ifdef __cplusplus
}
#endif

#endif
