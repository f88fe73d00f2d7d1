/* Part of terracull.h: cameras, views and their batches. See camera.hpp and view.hpp. */
#ifndef TERRACULL_C_VIEW_H
#define TERRACULL_C_VIEW_H

#include <terracull/c/culler.h>

#ifdef __cplusplus
extern "C" {
#endif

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

typedef uint32_t TcRangeShape;
enum { TC_RANGE_SPHERE, TC_RANGE_CYLINDER, TC_RANGE_SQUARE };

/* Not the axis's number, as it is in C++: Y comes first, so that 0 is the default. */
typedef uint32_t TcUpAxis;
enum { TC_UP_Y, TC_UP_Z, TC_UP_X };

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
    TcRangeShape rangeShape;
    TcUpAxis upAxis;
    TcBool predict;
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
    uint32_t sectionsGuessed;
    uint32_t facesGuessed;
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
/* tcViewSetCamera() for vertices in world space: 16 floats, column by column, and glViewport(0, 0, width, height). All
 * else is as tcCameraInit() leaves it, so multisampling or reversed depth needs a TcCamera. */
TERRACULL_API TcStatus tcViewSetMatrix(TcView* view, const float* clipFromWorld, int32_t width, int32_t height);
TERRACULL_API TcStatus tcViewSetSettings(TcView* view, const TcViewSettings* settings);
TERRACULL_API TcStatus tcViewGetSettings(const TcView* view, TcViewSettings* outSettings);
TERRACULL_API TcStatus tcViewFollowLevels(TcView* view, const TcView* leader);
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

#ifdef __cplusplus
}
#endif

#endif
