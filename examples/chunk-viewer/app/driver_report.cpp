#include "app/driver_report.hpp"

#include "render/gl_objects.hpp"
#include "scene/log.hpp"

#include <algorithm>

namespace viewer {
namespace {

std::string glText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

std::uint64_t glLimit(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::uint64_t>(value);
}

bool hasExtension(std::string_view name) {
    const auto count = static_cast<GLuint>(glLimit(GL_NUM_EXTENSIONS));
    for (GLuint i = 0; i < count; ++i) {
        if (reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)) == name) return true;
    }
    return false;
}

/// 0 if the driver does not say, as most do not where the GPU shares the machine's RAM.
std::uint64_t freeGpuMib() {
    constexpr GLenum kAvailableVideoMemoryNvx = 0x9049;
    constexpr GLenum kFreeBufferMemoryAti = 0x87FB;
    std::array<GLint, 4> kibibytes{};
    if (hasExtension("GL_NVX_gpu_memory_info")) {
        glGetIntegerv(kAvailableVideoMemoryNvx, kibibytes.data());
    } else if (hasExtension("GL_ATI_meminfo")) {
        glGetIntegerv(kFreeBufferMemoryAti, kibibytes.data());
    }
    return static_cast<std::uint64_t>(std::max(kibibytes[0], 0)) >> 10;
}

/// Those that all the targets of `verify` can have.
std::vector<int> msaaSamples() {
    std::vector<int> counts = sampleCounts(GL_DEPTH_COMPONENT32F);
    const std::vector<int> ofColour = sampleCounts(GL_RGBA32F);
    std::erase_if(counts, [&](int count) { return std::ranges::count(ofColour, count) == 0; });
    return counts;
}

}  // namespace

std::vector<ReportEntry> describeDriver(Scene& scene) {
    const terracull::DriverInfo& driver = scene.terrain().culler().driver();
    const bool compatibility = (glLimit(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    return {{"terracull", std::string(TERRACULL_VERSION)},
            {"vendor", glText(GL_VENDOR)},
            {"renderer", driver.renderer},
            {"version", driver.version},
            {"glsl", glText(GL_SHADING_LANGUAGE_VERSION)},
            {"profile", std::string(compatibility ? "compatibility" : "core")},
            {"max_storage_block_bytes", std::uint64_t{driver.maxStorageBlockBytes}},
            {"max_work_groups", std::uint64_t{driver.maxWorkGroups}},
            {"max_sections", std::uint64_t{driver.maxSections}},
            {"max_texture_size", glLimit(GL_MAX_TEXTURE_SIZE)},
            {"max_depth_samples", glLimit(GL_MAX_DEPTH_TEXTURE_SAMPLES)},
            {"msaa_samples", msaaSamples()},
            {"free_gpu_mib", freeGpuMib()},
            {"subpixel_bits", static_cast<std::uint64_t>(driver.subpixelBits)},
            {"indirect_count", driver.indirectCount},
            {"restore_state", scene.options().restoreState},
            {"occlusion", driver.occlusion}};
}

void logDriver() {
    logger().info("Checking {}, {}", glText(GL_RENDERER), glText(GL_VERSION));
}

void logFaults(const std::vector<terracull::DriverNote>& faults) {
    for (const terracull::DriverNote& fault : faults) {
        logger().warn("KNOWN FAULT OF THIS DRIVER, {}: {}", fault.name, fault.text);
    }
}

}  // namespace viewer
