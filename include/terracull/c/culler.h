/* Part of terracull.h: the culler, its passes and its sections. */
#ifndef TERRACULL_C_CULLER_H
#define TERRACULL_C_CULLER_H

#include <terracull/c/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The culler: culler.hpp ---- */

typedef struct TcCuller TcCuller;
typedef struct TcView TcView;

typedef struct TcCullerDesc {
    uint32_t structSize;
    uint32_t initialSlots;
    TcGlLoader loadGl; /* Required. */
    void* loadGlUser;
    TcLogCallback log; /* Without one, warnings go to stderr. */
    void* logUser;
    size_t stagingBytes;
    TcBool indirectCount;
    uint32_t reserved;       /* Ignored. It keeps the next member out of what was padding in the first release. */
    TcBool skipStateRestore; /* The opposite of CullerDesc::restoreState, so that 0 is the default. */
    uint32_t reserved2;
} TcCullerDesc;

typedef uint32_t TcDepthKind;
enum { TC_DEPTH_NONE, TC_DEPTH_TEXTURE, TC_DEPTH_FRAMEBUFFER, TC_DEPTH_PREPASS };

typedef struct TcDepthSource {
    uint32_t structSize;
    TcDepthKind kind;
    uint32_t name; /* The texture or framebuffer; framebuffer 0 is the window's. */
    int32_t layer;
    uint32_t revision;
} TcDepthSource;

typedef struct TcDriverNote {
    const char* name;
    const char* text;
} TcDriverNote;

typedef struct TcDriverInfo {
    uint32_t structSize;
    uint32_t maxWorkGroups;
    const char* renderer; /* The strings and arrays live as long as the culler. */
    const char* version;
    size_t maxStorageBlockBytes;
    int32_t subpixelBits;
    uint32_t maxSections;
    TcBool indirectCount;
    TcBool occlusion;
    const TcDriverNote* workarounds;
    size_t workaroundCount;
    const TcDriverNote* faults;
    size_t faultCount;
} TcDriverInfo;

typedef struct TcMemoryStats {
    uint32_t structSize;
    size_t liveBytes;
    size_t reservedBytes;
    size_t stagingBytes;
} TcMemoryStats;

typedef struct TcCommitResult {
    uint32_t structSize;
    size_t sections;
    size_t bytes;
    size_t batchesLeft;
} TcCommitResult;

TERRACULL_API TcStatus tcCullerDescInit(TcCullerDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcDepthSourceInit(TcDepthSource* depth, size_t structSize);

TERRACULL_API TcStatus tcCullerCreate(const TcCullerDesc* desc, TcCuller** outCuller);
/* Every Destroy function accepts null. This one leaves alone a culler that belongs to a terrain or a mesh store. */
TERRACULL_API void tcCullerDestroy(TcCuller* culler);
TERRACULL_API TcStatus tcCullerCullEarly(TcCuller* culler, TcView* view);
TERRACULL_API TcStatus tcCullerCullLate(TcCuller* culler, TcView* view, const TcDepthSource* depth);
TERRACULL_API TcStatus tcCullerDriver(const TcCuller* culler, TcDriverInfo* outDriver);
TERRACULL_API TcStatus tcCullerMemory(const TcCuller* culler, TcMemoryStats* outMemory);
/* The text is the culler's, until the next call of this function. */
TERRACULL_API TcStatus tcCullerDrawDataGlsl(TcCuller* culler, int32_t storageBinding, const char** outGlsl);

/* ---- Passes and sections: passes.hpp ---- */

typedef uint32_t TcPass;
enum { TC_PASS_PRIMARY, TC_PASS_SECOND, TC_PASS_SORTED };

typedef uint32_t TcIndexing;
enum { TC_INDEXING_NONE, TC_INDEXING_SHARED, TC_INDEXING_OWN };

typedef uint32_t TcSubmission;
enum { TC_SUBMISSION_RETAINED, TC_SUBMISSION_IMMEDIATE };

typedef struct TcPassDesc {
    uint32_t structSize;
    TcIndexing indexing;
    int32_t indexBits;
    int32_t verticesPerPrimitive;
    int32_t indicesPerPrimitive;
    TcSubmission submission;
    TcBool sorted;
    TcBool doubleSided;
    TcBool gridAligned;
    float padding;
    int32_t sectionSize[3];
    int32_t offsetAttribute; /* These three are DrawDataSlots; -1 is unused. */
    int32_t wordAttribute;
    int32_t storageBinding;
    TcBool keepEdgeOn;
} TcPassDesc;

/* A SectionHandle. 0 names no section. */
typedef uint64_t TcSection;

typedef struct TcSectionDesc {
    uint32_t structSize;
    int32_t origin[3];
    TcBounds bounds;
    uint32_t posts[TC_POST_COUNT];
    uint32_t base;
    uint32_t buffer;
    uint32_t word;
} TcSectionDesc;

TERRACULL_API TcStatus tcPassDescInit(TcPassDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcSectionDescInit(TcSectionDesc* desc, size_t structSize);

TERRACULL_API TcStatus tcPassAdd(TcCuller* culler, const char* name, const TcPassDesc* desc, TcPass* outPass);
TERRACULL_API TcStatus tcPassRelease(TcCuller* culler, TcPass pass);
/* Writes `outPass` only if it is found. */
TERRACULL_API TcStatus tcPassFind(TcCuller* culler, const char* name, TcBool* outFound, TcPass* outPass);
TERRACULL_API TcStatus tcPassGetDesc(TcCuller* culler, TcPass pass, TcPassDesc* outDesc);
TERRACULL_API TcStatus tcPassConfigure(TcCuller* culler, TcPass pass, const TcPassDesc* desc);
/* UINT32_MAX states no size. */
TERRACULL_API TcStatus tcPassSetBufferSize(TcCuller* culler, TcPass pass, uint32_t buffer, uint32_t vertices,
                                           uint32_t indices);
TERRACULL_API TcStatus tcPassSetFacings(TcCuller* culler, TcPass pass, TcSection section, uint32_t facings);
TERRACULL_API TcStatus tcPassBeginList(TcCuller* culler, TcPass pass);
TERRACULL_API TcStatus tcPassBeginRegion(TcCuller* culler, TcPass pass, uint32_t region);
TERRACULL_API TcStatus tcPassSubmit(TcCuller* culler, TcPass pass, TcSection section, uint32_t facings);

/* `outSection` may be null. */
TERRACULL_API TcStatus tcSectionSet(TcCuller* culler, TcPass pass, uint64_t key, const TcSectionDesc* desc,
                                    TcSection* outSection);
TERRACULL_API TcStatus tcSectionRemove(TcCuller* culler, TcSection section);
/* Writes 0 if there is none. */
TERRACULL_API TcStatus tcSectionFind(TcCuller* culler, TcPass pass, uint64_t key, TcSection* outSection);
TERRACULL_API TcStatus tcSectionCount(TcCuller* culler, uint32_t* outCount);

#ifdef __cplusplus
}
#endif

#endif
