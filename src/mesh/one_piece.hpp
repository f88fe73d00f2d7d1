#pragma once

/// Marks a hot function that has all that it calls inlined, except other such functions. The mesher's templates use up
/// what GCC allows one file to grow by, after which it would leave calls even to functions of three instructions.
/// With sanitizers, that much inlining would take minutes to compile.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TERRACULL_ONE_PIECE [[gnu::flatten, gnu::noinline]]
#else
#define TERRACULL_ONE_PIECE
#endif
