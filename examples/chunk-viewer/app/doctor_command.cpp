#include "app/commands.hpp"
#include "app/report.hpp"
#include "app/verify_command.hpp"
#include "scene/headless_scene.hpp"

#include <glad/gl.h>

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

/// Jumps are the hardest case for a culler with history. An odd size exercises the edges of the depth pyramid.
Options shortCheck(Options options) {
    options.command = Command::Verify;
    options.radiusChunks = 4;
    options.path = PathKind::Teleport;
    options.frames = 8;
    options.width = 321;
    options.height = 181;
    return options;
}

}  // namespace

int runDoctor(const Options& options) {
    const Options check = shortCheck(options);
    HeadlessScene headless(check);
    const VerifyTotals totals = verifyPath(headless.scene);
    // Two empty frames agree too.
    const bool exact = totals.wrongPixels == 0 && totals.quadsVisible > 0.0;

    const terracull::DriverInfo& driver = headless.scene.terrain().culler().driver();
    printReport({{"terracull", std::string(TERRACULL_VERSION)},
                 {"vendor", glText(GL_VENDOR)},
                 {"renderer", driver.renderer},
                 {"version", driver.version},
                 {"glsl", glText(GL_SHADING_LANGUAGE_VERSION)},
                 {"max_storage_block_bytes", driver.maxStorageBlockBytes},
                 {"max_work_groups", std::uint64_t{driver.maxWorkGroups}},
                 {"max_sections", std::uint64_t{driver.maxSections}},
                 {"max_texture_size", glLimit(GL_MAX_TEXTURE_SIZE)},
                 {"max_depth_samples", glLimit(GL_MAX_DEPTH_TEXTURE_SAMPLES)},
                 {"subpixel_bits", static_cast<std::uint64_t>(driver.subpixelBits)},
                 {"indirect_count", driver.indirectCount},
                 {"occlusion", driver.occlusion},
                 {"frames", static_cast<std::uint64_t>(check.pathFrames())},
                 {"quads_submitted", totals.quadsSubmitted},
                 {"quads_visible", totals.quadsVisible},
                 {"wrong_pixels", totals.wrongPixels},
                 {"exact", exact}},
                options.json);
    return exact ? kExitDone : kExitWrongPixels;
}

}  // namespace viewer
