/* Part of terracull.h: helpers for own buffers. See split_mesh.hpp, range_allocator.hpp and upload_ring.hpp. */
#ifndef TERRACULL_C_HOST_MESHES_H
#define TERRACULL_C_HOST_MESHES_H

#include <terracull/c/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TcSplitMesh TcSplitMesh;
typedef struct TcAllocator TcAllocator;
typedef struct TcUploadRing TcUploadRing;

/* Writes three floats. */
typedef void (*TcReadPosition)(uint32_t vertex, float* outPosition, void* user);

typedef struct TcSplitMeshDesc {
    uint32_t structSize;
    uint32_t vertexCount;
    TcReadPosition readPosition; /* Required. */
    void* readPositionUser;
    const void* indices;
    size_t indexCount;
    int32_t indexBits; /* 16 or 32; or 0, the default, for a mesh without indices. */
    int32_t elementsPerPrimitive;
    int32_t sectionSize[3];
    TcBool clockwise;
} TcSplitMeshDesc;

typedef struct TcSplitSection {
    int32_t origin[3];
    TcBounds bounds;
    uint32_t posts[TC_POST_COUNT];
} TcSplitSection;

typedef struct TcRange {
    uint32_t offset;
    uint32_t size;
    uint32_t node;       /* The allocator's own. */
    uint32_t generation; /* The allocator's own. */
} TcRange;

typedef struct TcAllocatorStats {
    uint32_t structSize;
    uint32_t capacity;
    uint32_t used;
    uint32_t end;
} TcAllocatorStats;

TERRACULL_API TcStatus tcSplitMeshDescInit(TcSplitMeshDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcSplitMeshCreate(const TcSplitMeshDesc* desc, TcSplitMesh** outSplit);
TERRACULL_API void tcSplitMeshDestroy(TcSplitMesh* split);
/* Both arrays live as long as `split`. */
TERRACULL_API TcStatus tcSplitMeshSections(const TcSplitMesh* split, const TcSplitSection** outSections,
                                           size_t* outCount);
TERRACULL_API TcStatus tcSplitMeshIndices(const TcSplitMesh* split, const uint32_t** outIndices, size_t* outCount);

TERRACULL_API TcStatus tcAllocatorCreate(uint32_t capacity, TcAllocator** outAllocator);
TERRACULL_API void tcAllocatorDestroy(TcAllocator* allocator);
/* Finding no room is not an error. Writes `outRange` only if room is found. */
TERRACULL_API TcStatus tcAllocatorAllocate(TcAllocator* allocator, uint32_t size, TcBool* outFound, TcRange* outRange);
TERRACULL_API TcStatus tcAllocatorFree(TcAllocator* allocator, const TcRange* range);
TERRACULL_API TcStatus tcAllocatorSlideDown(TcAllocator* allocator, const TcRange* range, TcRange* outRange);
TERRACULL_API TcStatus tcAllocatorResize(TcAllocator* allocator, uint32_t capacity);
TERRACULL_API TcStatus tcAllocatorStats(const TcAllocator* allocator, TcAllocatorStats* outStats);

TERRACULL_API TcStatus tcUploadRingCreate(TcGlLoader loadGl, void* loadGlUser, size_t capacityBytes,
                                          TcUploadRing** outRing);
TERRACULL_API void tcUploadRingDestroy(TcUploadRing* ring);
TERRACULL_API TcStatus tcUploadRingUpload(TcUploadRing* ring, uint32_t buffer, size_t offsetBytes, const void* bytes,
                                          size_t sizeBytes);

#ifdef __cplusplus
}
#endif

#endif
