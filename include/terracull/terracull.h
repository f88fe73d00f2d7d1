/* The C99 interface to all of terracull. Each function is the C++ call of the same name, whose header gives its
 * meaning, its errors and its place in the frame; docs/c-api.md maps one to the other.
 *
 * Errors: a function that can fail returns a TcStatus. If it does fail, it has changed nothing and written no output,
 * and tcLastError() says why. No pointer may be null unless that is said, or it is an array of no elements.
 *
 * Structs that begin with `structSize` may gain members at their end. Start an input with its Init function, as in
 * `tcCameraInit(&camera, sizeof camera)`. For an output, set `structSize` alone. Other structs never change.
 *
 * Threads: a culler, a view, a store, a streamer or an upload ring on the thread on which its context is current,
 * Destroy included, except for the Enqueue, Deliver and Wants functions; an allocator on one thread at a time; all else
 * on any number at once. */
#ifndef TERRACULL_TERRACULL_H
#define TERRACULL_TERRACULL_H

#include <terracull/c/common.h>
#include <terracull/c/culler.h>
#include <terracull/c/host_meshes.h>
#include <terracull/c/mesh.h>
#include <terracull/c/mesh_store.h>
#include <terracull/c/streamer.h>
#include <terracull/c/terrain.h>
#include <terracull/c/view.h>

#endif
