/* The C99 interface to all of terracull. Each function is the C++ call of the same name, whose header gives its
 * meaning, its errors and its place in the frame; docs/c-api.md maps one to the other.
 *
 * Errors: a function that can fail returns a TcStatus. If it does fail, it has changed nothing and written no output,
 * and tcLastError() says why. No pointer may be null unless that is said, or it is an array of no elements.
 *
 * Structs that begin with `structSize` may gain members at their end. Start an input with its Init function, as in
 * `tcCameraInit(&camera, sizeof camera)`. For an output, set `structSize` alone. Other structs never change.
 *
 * Threads: a culler, a view, a terrain or an upload ring on the thread on which its context is current, Destroy
 * included, except for tcTerrainEnqueue(); an allocator on one thread at a time; all else on any number at once. */
#ifndef TERRACULL_TERRACULL_H
#define TERRACULL_TERRACULL_H

#include <terracull/export.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors: error.hpp ---- */

typedef uint32_t TcStatus;
enum {
    TC_OK = 0,
    TC_ERROR_INVALID_ARGUMENT = 1,
    TC_ERROR_INVALID_CAMERA = 2,
    TC_ERROR_INVALID_BOUNDS = 3,
    TC_ERROR_RANGE_PAST_BUFFER = 4,
    TC_ERROR_FIELD_OVERFLOW = 5,
    TC_ERROR_COORDINATE_OUT_OF_RANGE = 6,
    TC_ERROR_TOO_MANY_PASSES = 7,
    TC_ERROR_STALE_HANDLE = 8,
    TC_ERROR_NO_CAMERA = 9,
    TC_ERROR_OUT_OF_ORDER = 10,
    TC_ERROR_UNUSABLE_DEPTH = 11,
    TC_ERROR_SHADER_FAILED = 12,
    TC_ERROR_UNSUPPORTED_CONTEXT = 13,
    TC_ERROR_LIMIT_EXCEEDED = 14,
    TC_ERROR_BUDGET_EXCEEDED = 15,
    TC_ERROR_OUT_OF_MEMORY = 16, /* The driver's. */
    TC_ERROR_GL_FAILED = 17,
    TC_ERROR_OUT_OF_HOST_MEMORY = 1000, /* The process's. */
    TC_ERROR_UNEXPECTED = 1001          /* Any other C++ exception, such as one from a callback. */
};

/* Such as "StaleHandle". */
TERRACULL_API const char* tcStatusName(TcStatus status);
/* The message of the calling thread's latest failure, or "". It stays until that thread's next failure. */
TERRACULL_API const char* tcLastError(void);
/* Of the library that is running, such as "1.2.3". */
TERRACULL_API const char* tcVersion(void);

/* ---- Vocabulary: section.hpp and context.hpp ---- */

typedef uint32_t TcBool; /* Anything but 0 is true. */

typedef uint32_t TcFacing;
enum {
    TC_FACING_POS_X,
    TC_FACING_POS_Y,
    TC_FACING_POS_Z,
    TC_FACING_NEG_X,
    TC_FACING_NEG_Y,
    TC_FACING_NEG_Z,
    TC_FACING_UNASSIGNED
};

enum {
    TC_FACING_COUNT = 7,
    TC_POST_COUNT = 8,
    TC_ALL_FACINGS = 0x7F,
    TC_SECTION_SIZE = 16,
    TC_MAX_LEVEL = 7,
    TC_MAX_PASSES = 16,
    TC_MAX_BUFFERS = 1024
};

typedef struct TcBounds {
    float min[3];
    float max[3];
} TcBounds;

typedef struct TcSectionPos {
    int32_t x;
    int32_t y;
    int32_t z;
    int32_t level;
} TcSectionPos;

TERRACULL_API TcStatus tcSectionKey(const TcSectionPos* pos, uint64_t* outKey);
TERRACULL_API TcStatus tcSectionPos(uint64_t key, TcSectionPos* outPos);
/* Writes TC_POST_COUNT values. */
TERRACULL_API TcStatus tcUngroupedPosts(uint32_t first, uint32_t count, uint32_t* outPosts);

typedef uint32_t TcLogLevel;
enum { TC_LOG_DEBUG, TC_LOG_INFO, TC_LOG_WARNING };

/* Callbacks run on the thread that called the library, and must not leave by longjmp or a panic. */
typedef void (*TcGlFunction)(void);
typedef TcGlFunction (*TcGlLoader)(const char* name, void* user);
typedef void (*TcLogCallback)(TcLogLevel level, const char* message, void* user);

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

TERRACULL_API TcStatus tcCullerDescInit(TcCullerDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcDepthSourceInit(TcDepthSource* depth, size_t structSize);

TERRACULL_API TcStatus tcCullerCreate(const TcCullerDesc* desc, TcCuller** outCuller);
/* Every Destroy function accepts null. This one leaves alone a culler that belongs to a terrain. */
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

/* ---- Views: camera.hpp and view.hpp ---- */

typedef struct TcCamera {
    uint32_t structSize;
    int32_t samples;
    double origin[3];
    double clipFromOrigin[16]; /* Column by column, as GL has it. */
    int32_t viewportX;
    int32_t viewportY;
    int32_t viewportWidth;
    int32_t viewportHeight;
    TcBool reversed; /* These four are ClipConvention. */
    TcBool zeroToOne;
    TcBool upperLeft;
    TcBool depthClamp;
} TcCamera;

/* What FrustumExtractor finds. */
typedef struct TcFrustum {
    uint32_t structSize;
    int32_t anchor[3];
    double eye[3];
    double towardViewer[3];
    float planes[24]; /* Six of (a, b, c, d). */
} TcFrustum;

typedef uint32_t TcPhase;
enum { TC_PHASE_EARLY, TC_PHASE_LATE, TC_PHASE_BOTH };

typedef struct TcViewSettings {
    uint32_t structSize;
    TcBool occlusion;
    TcBool keepBackFaces;
    TcBool bypassFrustum;
    float range;
    float padding;
    float depthBias;
    float depthBiasSlope;
    uint32_t maxSeenSections;
    uint32_t quadBudget;
    float lodPixels;
} TcViewSettings;

typedef struct TcWorldBox {
    double min[3];
    double max[3];
} TcWorldBox;

typedef struct TcSeenSection {
    uint64_t key;
    TcPass pass;
} TcSeenSection;

/* The arrays are the view's, until its next report. */
typedef struct TcViewReport {
    uint32_t structSize;
    uint64_t frame;
    const uint8_t* boxesVisible;
    size_t boxCount;
    const TcSeenSection* sectionsSeen;
    size_t seenCount;
} TcViewReport;

typedef struct TcPassStats {
    uint32_t structSize;
    uint32_t groups[2]; /* By phase. */
    uint32_t sections[2];
    uint32_t clusters[2];
    uint32_t primitives[2];
} TcPassStats;

typedef struct TcViewMemory {
    uint32_t structSize;
    size_t tableBytes;
    size_t depthBytes;
    size_t listBytes;
} TcViewMemory;

typedef struct TcIndirectCommands {
    uint32_t structSize;
    uint32_t buffer;
    size_t offsetBytes;
    uint32_t maxCount;
    uint32_t countBuffer;
    size_t countOffsetBytes;
} TcIndirectCommands;

TERRACULL_API TcStatus tcCameraInit(TcCamera* camera, size_t structSize);
TERRACULL_API TcStatus tcViewSettingsInit(TcViewSettings* settings, size_t structSize);
TERRACULL_API TcStatus tcIndirectCommandsInit(TcIndirectCommands* commands, size_t structSize);
TERRACULL_API TcStatus tcExtractFrustum(const TcCamera* camera, TcFrustum* outFrustum);

/* Null settings are the defaults. A view may be destroyed before or after its owner. */
TERRACULL_API TcStatus tcCullerCreateView(TcCuller* culler, const TcViewSettings* settings, TcView** outView);
TERRACULL_API void tcViewDestroy(TcView* view);
TERRACULL_API TcStatus tcViewSetCamera(TcView* view, const TcCamera* camera);
TERRACULL_API TcStatus tcViewSetSettings(TcView* view, const TcViewSettings* settings);
TERRACULL_API TcStatus tcViewGetSettings(const TcView* view, TcViewSettings* outSettings);
TERRACULL_API TcStatus tcViewSetBoxes(TcView* view, const TcWorldBox* boxes, size_t count);
TERRACULL_API TcStatus tcViewBeginPrepass(TcView* view, uint32_t* outFramebuffer);
TERRACULL_API TcStatus tcViewFrame(const TcView* view, uint64_t* outFrame);
TERRACULL_API TcStatus tcViewReport(TcView* view, TcViewReport* outReport);
/* Of the frame that tcViewReport() last described. */
TERRACULL_API TcStatus tcViewPassStats(const TcView* view, TcPass pass, TcPassStats* outStats);
TERRACULL_API TcStatus tcViewMemory(const TcView* view, TcViewMemory* outMemory);
TERRACULL_API TcStatus tcViewPyramidTexture(const TcView* view, uint32_t* outTexture);

TERRACULL_API TcStatus tcBatchDraw(const TcView* view, TcPass pass, TcPhase phase, uint32_t part);
TERRACULL_API TcStatus tcBatchCommands(const TcView* view, TcPass pass, TcPhase phase, uint32_t part,
                                       TcIndirectCommands* outCommands);
TERRACULL_API TcStatus tcBatchLargestElementCount(const TcView* view, TcPass pass, uint32_t* outCount);

/* ---- The mesher: mesh.hpp ---- */

typedef struct TcPalette TcPalette;
typedef struct TcMesh TcMesh;

typedef uint32_t TcLayer;
enum { TC_LAYER_SOLID, TC_LAYER_CUTOUT, TC_LAYER_TRANSLUCENT };

/* Blocks and light are arrays of TC_SECTION_CELLS. Cell (x, y, z), each from -1 to 16, is element
 * ((y + 1) * TC_CELLS_SIDE + (z + 1)) * TC_CELLS_SIDE + (x + 1). */
enum { TC_LAYER_COUNT = 3, TC_CELLS_SIDE = 18, TC_SECTION_CELLS = 5832, TC_CLUSTER_QUADS = 16 };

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
} TcQuadDesc;

typedef struct TcShape {
    uint32_t structSize;
    float corner[3];
    float edgeU[3];
    float edgeV[3];
    TcFacing hiddenBy;
} TcShape;

typedef uint32_t TcForm;
enum { TC_FORM_EMPTY, TC_FORM_CUBE, TC_FORM_SHAPES };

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
} TcMaterial;

typedef struct TcMeshOptions {
    uint32_t structSize;
    TcBool ambientOcclusion;
    const uint16_t* light; /* Optional. */
    TcBool closed;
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
} TcLayerMesh;

TERRACULL_API TcStatus tcQuadDescInit(TcQuadDesc* desc, size_t structSize);
TERRACULL_API TcStatus tcShapeInit(TcShape* shape, size_t structSize);
TERRACULL_API TcStatus tcMaterialInit(TcMaterial* material, size_t structSize);
TERRACULL_API TcStatus tcMeshOptionsInit(TcMeshOptions* options, size_t structSize);

TERRACULL_API TcStatus tcPackQuad(const TcQuadDesc* desc, TcQuad* outQuad);
TERRACULL_API TcStatus tcUnpackQuad(const TcQuad* quad, TcQuadDesc* outDesc);

/* Copies both tables. */
TERRACULL_API TcStatus tcPaletteCreate(const TcMaterial* materials, size_t materialCount, const TcShape* shapes,
                                       size_t shapeCount, TcPalette** outPalette);
TERRACULL_API void tcPaletteDestroy(TcPalette* palette);

/* Null options are the defaults. */
TERRACULL_API TcStatus tcMeshSection(const uint16_t* blocks, const TcPalette* palette, const TcMeshOptions* options,
                                     TcMesh** outMesh);
/* From the host's own quads. Both arrays have TC_LAYER_COUNT elements. */
TERRACULL_API TcStatus tcMeshCreate(const TcQuad* const* quadsByLayer, const size_t* countsByLayer, TcMesh** outMesh);
TERRACULL_API void tcMeshDestroy(TcMesh* mesh);
TERRACULL_API TcStatus tcMeshLayer(const TcMesh* mesh, TcLayer layer, TcLayerMesh* outLayer);
TERRACULL_API TcStatus tcMeshShapesNeeded(const TcMesh* mesh, uint32_t* outCount);
/* `children` has eight elements, which may be null. */
TERRACULL_API TcStatus tcDownsample(const uint16_t* const* children, const TcPalette* palette, uint16_t* outBlocks);

/* ---- Terrain: terrain.hpp ---- */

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
} TcTerrainDesc;

typedef struct TcSectionUpdate {
    uint32_t structSize;
    TcBool leaf;
    TcSectionPos pos;
    const TcMesh* mesh; /* It is copied. Null removes the section. */
} TcSectionUpdate;

typedef struct TcCommitResult {
    uint32_t structSize;
    size_t sections;
    size_t bytes;
    size_t batchesLeft;
} TcCommitResult;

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

/* ---- For hosts with their own meshes: split_mesh.hpp, range_allocator.hpp and upload_ring.hpp ---- */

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
