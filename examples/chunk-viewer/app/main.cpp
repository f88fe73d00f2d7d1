#include "app/command_line.hpp"
#include "app/commands.hpp"
#include "app/report.hpp"
#include "app/shortage_signals.hpp"
#include "app/whole_scene.hpp"
#include "render/gl_objects.hpp"
#include "scene/headless_scene.hpp"

#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace viewer {
namespace {

int run(const Options& given) {
    if (given.command == Command::Info) return runInfo(given);
    if (given.command == Command::Doctor) return given.full ? runFullDoctor(given) : runDoctor(given);
#ifdef VIEWER_WINDOW
    if (given.command == Command::Window) return runWindow(given);
#endif
    const Options options = coveringWholeScene(given);
    switch (options.command) {
        case Command::Render: return runRender(options);
        case Command::Verify: return runVerify(options);
        case Command::Bench: return runBench(options);
        case Command::Fly: return runFly(options);
        default: return renderInstead(options, "This build has no window, since GLFW was not found");
    }
}

/// It allocates nothing, since memory may be what has run out.
int fail(int status, const char* cause, const char* more = "") {
    std::fprintf(stderr, "chunk-viewer: %s%s\n", cause, more);
    return status;
}

/// Says what the exception in flight means, and returns the exit status for it.
int reportException() {
    using terracull::ErrorCode;
    constexpr const char* kUseLess = "; try a smaller --radius or --size, or fewer --threads";
    try {
        throw;
    } catch (const NoGlError& error) {
        return fail(kExitNoGl, error.what());
    } catch (const GlAllocationError& error) {
        return fail(kExitNoGl, error.what(), "; try a smaller --size, --msaa or --radius");
    } catch (const terracull::Error& error) {
        if (error.code() == ErrorCode::OutOfMemory) return fail(kExitNoGl, error.what(), kUseLess);
        const bool driver = error.code() == ErrorCode::UnsupportedContext || error.code() == ErrorCode::ShaderFailed ||
                            error.code() == ErrorCode::GlFailed;
        return fail(driver ? kExitNoGl : kExitBadInput, error.what());
    } catch (const std::bad_alloc&) {
        return fail(kExitBadInput, "out of memory", kUseLess);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::resource_unavailable_try_again) return fail(kExitBadInput, error.what());
        return fail(kExitBadInput, "cannot start a thread, since the system has run out of threads or memory",
                    "; try fewer --threads");
    } catch (const std::exception& error) {
        return fail(kExitBadInput, error.what());
    }
}

/// Memory can also run out where nothing can catch it: in a destructor, or on a thread of the driver's.
void exitOnUncaughtShortage() {
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr exception = std::current_exception()) std::rethrow_exception(exception);
        } catch (const std::bad_alloc&) {
            std::_Exit(reportException());
        } catch (const std::system_error&) {
            std::_Exit(reportException());
        } catch (...) {
            usual();
        }
        usual();
    });
}

}  // namespace
}  // namespace viewer

int main(int argc, char** argv) {
    using namespace viewer;
    exitOnUncaughtShortage();
#ifndef _WIN32
    handleShortageSignals();
#endif
    try {
        const std::optional<Options> options = parseCommandLine(argc, argv);
        const int status = options ? run(*options) : kExitDone;
        flushOutput();
        return status;
    } catch (const std::exception&) {
        return reportException();
    }
}
