/* Part of terracull.h: errors, and the vocabulary that the other parts share. */
#ifndef TERRACULL_C_COMMON_H
#define TERRACULL_C_COMMON_H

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

#ifdef __cplusplus
}
#endif

#endif
