#include "app/command_line.hpp"
#include "app/commands.hpp"
#include "scene/headless_scene.hpp"
#include "scene/log.hpp"

namespace viewer {
namespace {

int run(const Options& options) {
    switch (options.command) {
        case Command::Info: return runInfo(options);
        case Command::Render: return runRender(options);
        case Command::Verify: return runVerify(options);
        case Command::Bench: return runBench(options);
        case Command::Fly: return runFly(options);
        case Command::Doctor: return options.full ? runFullDoctor(options) : runDoctor(options);
        case Command::Window: break;
    }
#ifdef VIEWER_WINDOW
    return runWindow(options);
#else
    return renderInstead(options, "This build has no window, since GLFW was not found");
#endif
}

int fail(const std::exception& error, int status) {
    logger().error("chunk-viewer: {}", error.what());
    return status;
}

}  // namespace
}  // namespace viewer

int main(int argc, char** argv) {
    using namespace viewer;
    using terracull::ErrorCode;
    try {
        const std::optional<Options> options = parseCommandLine(argc, argv);
        return options ? run(*options) : kExitDone;
    } catch (const NoGlError& error) {
        return fail(error, kExitNoGl);
    } catch (const terracull::Error& error) {
        const bool driver = error.code() == ErrorCode::UnsupportedContext || error.code() == ErrorCode::ShaderFailed;
        return fail(error, driver ? kExitNoGl : kExitBadInput);
    } catch (const std::exception& error) {
        return fail(error, kExitBadInput);
    }
}
