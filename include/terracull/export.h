/* Symbol visibility, for C and C++. The build defines TERRACULL_SHARED for users of the shared library. */
#ifndef TERRACULL_EXPORT_H
#define TERRACULL_EXPORT_H

#if !defined(TERRACULL_SHARED)
#define TERRACULL_API
#elif !defined(_WIN32)
#define TERRACULL_API __attribute__((visibility("default")))
#elif defined(TERRACULL_BUILDING)
#define TERRACULL_API __declspec(dllexport)
#else
#define TERRACULL_API __declspec(dllimport)
#endif

#endif
