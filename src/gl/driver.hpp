// All that the library does differently from one driver to the next follows from this struct.
#pragma once

#include <terracull/culler.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace terracull::detail {

struct Driver {
    std::string renderer;
    std::string version;

    // Capabilities.
    std::size_t maxStorageBlockBytes = 0;
    std::size_t uniformAlignment = 0;
    std::uint32_t maxWorkGroups = 0;
    int maxVertexAttributes = 0;
    int maxVertexStorageBlocks = 0;
    int maxStorageBindings = 0;
    int maxUniformBindings = 0;
    int maxTextureSide = 0;
    int maxDepthSamples = 0;
    int subpixelBits = 0;
    bool hasParameterBuffer = false;

    // Workarounds. Each has its public name and its reason in driver.cpp.
    bool hoistUniforms = false;
    bool parkIdleVertices = false;
    bool avoidDrawCounts = false;
    bool padIndexedDraws = false;
    bool padUnindexedDraws = false;
    bool flushBeforeReadingDepth = false;
    bool flushAfterDispatches = false;
    bool findTextureTargetByBinding = false;
    bool useMeasuredSubpixelBits = false;
    bool ignoreDepth = false;

    // Faults that only the user can cure.
    bool mixesUpUniformBlocks = false;
};

/// Sets the workarounds and faults that are known by the driver's name alone.
void recogniseDriver(Driver& driver);

/// The public form, less what is not the driver's to say.
DriverInfo describeDriver(const Driver& driver);

}  // namespace terracull::detail
