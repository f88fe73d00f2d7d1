#include "app/commands.hpp"
#include "app/shortage_signals.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

namespace viewer {
namespace {

/// Mesa writes through the null that malloc() gives it, and LLVM aborts. Either way the thread's last error still says
/// why. Any other crash takes its usual course.
void exitIfOutOfMemory(int signal) {
    if (errno == ENOMEM) {
        constexpr std::string_view kMessage =
            "chunk-viewer: crashed after memory ran out, as OpenGL drivers do; try a smaller --radius or --size, or "
            "fewer --threads\n";
        [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
        _exit(kExitNoGl);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

constexpr std::size_t kStackBytes = std::size_t{1} << 20;

/// The main thread's stack is mapped as it is used. If that fails later, no handler has a stack to run on.
[[gnu::noinline]] void mapStack() {
    std::array<volatile char, kStackBytes> room;
    room.front() = 0;
}

}  // namespace

void handleShortageSignals() {
    rlimit stack{};
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= 2 * kStackBytes) mapStack();
    // A write past the limit on a file's size then fails, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGSEGV, SIGABRT}) {
        // A sanitizer's handler says more.
        struct sigaction current {};
        sigaction(signal, nullptr, &current);
        if (current.sa_handler == SIG_DFL) std::signal(signal, exitIfOutOfMemory);
    }
}

}  // namespace viewer
