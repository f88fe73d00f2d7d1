/* Part of terracull.h: MeshStore, for hosts that keep their mesher and their shaders. See mesh_store.hpp.
 *
 * In this part's structs a member that is all zeros has its default, so an initialiser that gives `structSize` and the
 * members that matter does as well as the Init function. */
#ifndef TERRACULL_C_MESH_STORE_H
#define TERRACULL_C_MESH_STORE_H

#include <terracull/c/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TcMeshStore TcMeshStore;

typedef uint32_t TcPositionType;
enum {
    TC_POSITION_FLOAT,
    TC_POSITION_HALF,
    TC_POSITION_INT8,
    TC_POSITION_UINT8,
    TC_POSITION_INT16,
    TC_POSITION_UINT16
};

/* The bits of TcMeshStoreDesc::drawData. */
enum { TC_DRAW_DATA_OFFSET_ATTRIBUTE = 1, TC_DRAW_DATA_WORD_ATTRIBUTE = 2, TC_DRAW_DATA_STORAGE_BINDING = 4 };

/* Such as glfwGetProcAddress. */
typedef TcGlFunction (*TcGetProcAddress)(const char* name);
/* Writes three doubles. It runs on the threads that call tcMeshStoreSet() and tcMeshStoreEnqueue(). */
typedef void (*TcReadVertexPosition)(const void* vertex, double* outPosition, void* user);
/* Points the host's vertex attributes at the start of `buffer`. It may also set the program and state of `pass`. */
typedef void (*TcBindVertices)(TcPass pass, uint32_t buffer, void* user);

typedef struct TcMeshStoreDesc {
    uint32_t structSize;
    uint32_t passCount;
    TcGetProcAddress loadGl;    /* Required, unless `culler` has a loader. If both do, this one is used. */
    const TcCullerDesc* culler; /* Null is the defaults. */
    size_t budgetBytes;
    size_t pageBytes;

    /* MeshFormat. */
    uint32_t strideBytes; /* Required. */
    uint32_t positionOffsetBytes;
    TcPositionType positionType;
    TcBool chunkRelative;
    double scale[3];
    double offset[3];
    TcReadVertexPosition readPosition;
    void* readPositionUser; /* It must outlive the store. */
    int32_t indexBits;
    int32_t verticesPerFace;
    uint8_t quadIndices[6];
    TcBool clockwise;
    float gridOffset[3];
    int32_t sortCellSize[3];

    /* MeshPassDesc, by pass. */
    TcBool doubleSided[TC_MAX_PASSES];
    float padding[TC_MAX_PASSES];

    /* DrawDataSlots. Since 0 is a slot like any other, `drawData` has a bit for each that is used. */
    uint32_t drawData;
    int32_t offsetAttribute;
    int32_t wordAttribute;
    int32_t storageBinding;
    uint32_t reserved; /* Ignored. It fills what would be padding. */
} TcMeshStoreDesc;

/* A chunk's faces in one pass. */
typedef struct TcPassMesh {
    const void* vertices;
    size_t vertexCount;
    const void* indices;
    size_t indexCount;
} TcPassMesh;

typedef struct TcMeshChunk {
    uint32_t structSize;
    uint32_t word;
    uint64_t key;
    int32_t origin[3];
    int32_t indexBits;                /* By default the store's. A store of 32 also takes 16. */
    TcPassMesh meshes[TC_MAX_PASSES]; /* By pass. If all are empty, the chunk is removed. */
} TcMeshChunk;

typedef struct TcMeshStoreStats {
    uint32_t structSize;
    size_t chunks;
    size_t sections;
    size_t gridFaces;
    size_t otherFaces;
    size_t inexactlyOrderedFaces;
    size_t meshBytes;
    size_t liveBytes; /* These three are MemoryStats. */
    size_t reservedBytes;
    size_t stagingBytes;
} TcMeshStoreStats;

TERRACULL_API TcStatus tcMeshStoreDescInit(TcMeshStoreDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcMeshChunkInit(TcMeshChunk* chunk, size_t structSize);

/* After TC_ERROR_UNSUPPORTED_CONTEXT, or any other failure, a host can go on drawing in its own way. */
TERRACULL_API TcStatus tcMeshStoreCreate(const TcMeshStoreDesc* desc, TcMeshStore** outStore);
TERRACULL_API void tcMeshStoreDestroy(TcMeshStore* store);
TERRACULL_API TcStatus tcMeshStoreSet(TcMeshStore* store, const TcMeshChunk* chunk);
/* `outRemoved` may be null. */
TERRACULL_API TcStatus tcMeshStoreRemove(TcMeshStore* store, uint64_t key, TcBool* outRemoved);
TERRACULL_API TcStatus tcMeshStoreContains(const TcMeshStore* store, uint64_t key, TcBool* outContains);
/* `outFound` may be null. */
TERRACULL_API TcStatus tcMeshStoreSetHidden(TcMeshStore* store, uint64_t key, TcBool hidden, TcBool* outFound);
TERRACULL_API TcStatus tcMeshStoreEnqueue(TcMeshStore* store, const TcMeshChunk* batch, size_t count);
/* `outResult` may be null. If a batch fails, those before it stay applied. */
TERRACULL_API TcStatus tcMeshStoreCommit(TcMeshStore* store, size_t uploadBytes, TcCommitResult* outResult);
/* `outDiscarded` may be null. */
TERRACULL_API TcStatus tcMeshStoreDiscardBatch(TcMeshStore* store, TcBool* outDiscarded);

/* Null settings are the defaults. */
TERRACULL_API TcStatus tcMeshStoreCreateView(TcMeshStore* store, const TcViewSettings* settings, TcView** outView);
TERRACULL_API TcStatus tcMeshStoreCullEarly(TcMeshStore* store, TcView* view);
TERRACULL_API TcStatus tcMeshStoreCullLate(TcMeshStore* store, TcView* view, const TcDepthSource* depth);
TERRACULL_API TcStatus tcMeshStoreDraw(TcMeshStore* store, const TcView* view, TcPass pass, TcPhase phase,
                                       TcBindVertices bind, void* user);
/* A whole frame, for a host that draws nothing in between: CullEarly, Draw for each opaque pass, CullLate, Draw for
 * each again, and last for the sorted one. If a step fails, what came before it stays drawn. */
TERRACULL_API TcStatus tcMeshStoreCullAndDraw(TcMeshStore* store, TcView* view, const TcDepthSource* depth,
                                              TcBindVertices bind, void* user);
/* The array is the store's, until its next edit or the next early phase of any view. */
TERRACULL_API TcStatus tcMeshStoreVertexBuffers(const TcMeshStore* store, const uint32_t** outBuffers,
                                                size_t* outCount);
/* The culler belongs to the store. */
TERRACULL_API TcStatus tcMeshStoreCuller(TcMeshStore* store, TcCuller** outCuller);
TERRACULL_API TcStatus tcMeshStoreStats(const TcMeshStore* store, TcMeshStoreStats* outStats);

#ifdef __cplusplus
}
#endif

#endif
