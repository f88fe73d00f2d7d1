#include "gl/driver.hpp"

#include <array>
#include <cstdlib>
#include <span>
#include <string_view>

namespace terracull::detail {
namespace {

struct KnownTrait {
    bool Driver::*applies;
    const char* name;
    const char* text;
};

constexpr std::array kWorkarounds{
    KnownTrait{&Driver::hoistUniforms, "hoist-uniforms",
               "llvmpipe fetches a uniform for each thread at each use, so shaders copy theirs once at the start"},
    KnownTrait{&Driver::parkIdleVertices, "park-idle-vertices",
               "llvmpipe clips a whole batch if a vertex that only pads it lies outside, so those are put inside"},
    KnownTrait{&Driver::avoidDrawCounts, "avoid-draw-counts",
               "lavapipe applies one draw's count to later draws that have none, so no draw is given one"},
    KnownTrait{&Driver::padIndexedDraws, "pad-indexed-draws",
               "glMultiDrawElementsIndirectCount is missing or turned off, so unused commands are drawn as empty ones"},
    KnownTrait{&Driver::padUnindexedDraws, "pad-unindexed-draws",
               "glMultiDrawArraysIndirectCount is missing or turned off, so unused commands are drawn as empty ones"},
    KnownTrait{&Driver::flushBeforeReadingDepth, "flush-before-reading-depth",
               "Zink puts off a clear until something is drawn, and a compute shader would read the old depth"},
    KnownTrait{&Driver::flushAfterDispatches, "flush-after-dispatches",
               "Zink can give the next draw a compute shader's uniform block, unless there is a flush between them"},
    KnownTrait{&Driver::findTextureTargetByBinding, "find-texture-target-by-binding",
               "GL_TEXTURE_TARGET is not answered, so a depth texture is bound to see what kind it is"},
    KnownTrait{&Driver::useMeasuredSubpixelBits, "use-measured-subpixel-bits",
               "GL_SUBPIXEL_BITS is below the 8 bits that the rasteriser was seen to have"},
    KnownTrait{&Driver::ignoreDepth, "ignore-depth",
               "a shader did not read back known depths, so nothing is taken to be hidden"},
};

constexpr std::array kFaults{
    KnownTrait{&Driver::mixesUpUniformBlocks, "zink-descriptors",
               "after a dispatch of the host's own, Zink can give a draw the compute shader's uniform block, which "
               "makes wrong pixels; set ZINK_DESCRIPTORS=lazy in the environment"},
};

std::vector<DriverNote> notesOn(const Driver& driver, std::span<const KnownTrait> traits) {
    std::vector<DriverNote> notes;
    for (const KnownTrait& trait : traits) {
        if (driver.*trait.applies) notes.push_back({trait.name, trait.text});
    }
    return notes;
}

}  // namespace

void recogniseDriver(Driver& driver) {
    // Zink names the Vulkan driver beneath it. Lavapipe calls itself llvmpipe, and has the same shader compiler.
    const bool software = driver.renderer.find("llvmpipe") != std::string::npos;
    driver.hoistUniforms = software;
    driver.parkIdleVertices = software;
    if (driver.renderer.starts_with("zink")) {
        driver.avoidDrawCounts = software;
        const char* descriptors = std::getenv("ZINK_DESCRIPTORS");
        driver.mixesUpUniformBlocks = descriptors == nullptr || std::string_view(descriptors) != "lazy";
        driver.flushAfterDispatches = driver.mixesUpUniformBlocks;
        driver.flushBeforeReadingDepth = true;
    }
}

DriverInfo describeDriver(const Driver& driver) {
    return {.renderer = driver.renderer,
            .version = driver.version,
            .maxStorageBlockBytes = driver.maxStorageBlockBytes,
            .maxWorkGroups = driver.maxWorkGroups,
            .subpixelBits = driver.subpixelBits,
            .indirectCount = !driver.padIndexedDraws,
            .occlusion = !driver.ignoreDepth,
            .workarounds = notesOn(driver, kWorkarounds),
            .faults = notesOn(driver, kFaults)};
}

}  // namespace terracull::detail
