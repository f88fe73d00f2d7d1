/* Part of terracull.h: Streamer, and the helpers that a host needs to make sections. See streamer.hpp. */
#ifndef TERRACULL_C_STREAMER_H
#define TERRACULL_C_STREAMER_H

#include <terracull/c/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Helpers: section.hpp and mesh.hpp. A block is three values: x, y and z. ---- */

enum { TC_SECTION_CHILDREN = 8, TC_SECTION_NEIGHBOURHOOD = 27 };

/* Sections of one level. Both corners are included. */
typedef struct TcSectionRange {
    int32_t low[3];
    int32_t high[3];
} TcSectionRange;

/* Both positions must have a key, and may be the same struct. `outIndex` is that of `pos` in it, and may be null. */
TERRACULL_API TcStatus tcSectionParent(const TcSectionPos* pos, TcSectionPos* outParent, uint32_t* outIndex);
/* Child (x, y, z) has index x + 2 * y + 4 * z. Both positions must have a key, and may be the same struct. */
TERRACULL_API TcStatus tcSectionChild(const TcSectionPos* pos, uint32_t index, TcSectionPos* outChild);
TERRACULL_API TcStatus tcSectionsTouching(const int32_t* lowBlock, const int32_t* highBlock, int32_t level,
                                          TcSectionRange* outRange);
/* `sections` has TC_SECTION_NEIGHBOURHOOD elements, which may be null. Both write TC_SECTION_CELLS values. */
TERRACULL_API TcStatus tcGatherSection(const uint16_t* const* sections, uint16_t absent, uint16_t* outCells);
TERRACULL_API TcStatus tcGatherSectionChannels(const uint32_t* const* sections, uint32_t absent, uint32_t* outChannels);

/* ---- Streamer ---- */

typedef struct TcStreamer TcStreamer;

typedef struct TcStreamerDesc {
    uint32_t structSize;
    uint32_t keepFrames;
    int32_t minSection[3];
    int32_t maxSection[3];
    double rangeBlocks;
    double detailBlocks;
    uint32_t maxTasks;
    uint32_t reserved; /* Ignored. It fills what would be padding. */
} TcStreamerDesc;

/* Copy it to whichever thread makes the section. */
typedef struct TcSectionTask {
    TcSectionPos pos;
    uint64_t ticket;
    TcBool urgent;
    uint32_t reserved; /* 0. It fills what would be padding. */
} TcSectionTask;

/* The arrays are the streamer's, until its next tcStreamerUpdate(). */
typedef struct TcStreamStep {
    uint32_t structSize;
    TcBool atBudget;
    const TcSectionTask* make;
    size_t makeCount;
    const TcSectionPos* drop;
    size_t dropCount;
    size_t pending;
} TcStreamStep;

TERRACULL_API TcStatus tcStreamerDescInit(TcStreamerDesc* desc, size_t structSize);

/* A null `desc` is the defaults. A streamer may be destroyed before or after its terrain. */
TERRACULL_API TcStatus tcStreamerCreate(TcTerrain* terrain, const TcStreamerDesc* desc, TcStreamer** outStreamer);
TERRACULL_API void tcStreamerDestroy(TcStreamer* streamer);
/* If it fails, what it had loaded or dropped by then stays so, and the next step that succeeds tells of it. */
TERRACULL_API TcStatus tcStreamerUpdate(TcStreamer* streamer, TcView* view, size_t uploadBytes, TcStreamStep* outStep);
/* These three run on any thread. The mesh and the words are copied. `outTaken` may be null. */
TERRACULL_API TcStatus tcStreamerDeliver(TcStreamer* streamer, const TcSectionTask* task, const TcMesh* mesh,
                                         TcBool leaf, TcBool* outTaken);
/* It also replaces the section's words. A `wordCount` of 0 clears them. */
TERRACULL_API TcStatus tcStreamerDeliverWithWords(TcStreamer* streamer, const TcSectionTask* task, const TcMesh* mesh,
                                                  TcBool leaf, const uint32_t* words, size_t wordCount,
                                                  TcBool* outTaken);
TERRACULL_API TcStatus tcStreamerWants(const TcStreamer* streamer, const TcSectionTask* task, TcBool* outWanted);
/* For one block, give it twice. */
TERRACULL_API TcStatus tcStreamerEdit(TcStreamer* streamer, const int32_t* lowBlock, const int32_t* highBlock);
TERRACULL_API TcStatus tcStreamerSetRange(TcStreamer* streamer, double rangeBlocks, double detailBlocks);

#ifdef __cplusplus
}
#endif

#endif
