#pragma once

#include "samples.hpp"

#include <benchmark/benchmark.h>

namespace benchmarks {

/// How a host's vertices are laid out. Positions are floats in the world.
struct HostVertices {
    const char* name;
    int verticesPerFace;
    std::uint32_t strideBytes;
};

/// Times MeshStore::set() of each column against splitMesh() and an upload of its vertices. Needs an OpenGL context.
void compareIntake(benchmark::State& state, const Samples& samples, const HostVertices& layout);

}  // namespace benchmarks
