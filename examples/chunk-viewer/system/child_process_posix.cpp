#include "system/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

namespace viewer {
namespace {

class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
        fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        for (const int end : ends_) close(end);
    }

    [[nodiscard]] int writeEnd() const { return ends_[1]; }
    void drainInto(std::string& text) const {
        std::array<char, 4096> bytes{};
        for (ssize_t count = 0; (count = read(ends_[0], bytes.data(), bytes.size())) > 0;) {
            text.append(bytes.data(), static_cast<std::size_t>(count));
        }
    }

private:
    std::array<int, 2> ends_{};
};

}  // namespace

struct ChildProcess::Impl {
    Pipe out;
    Pipe err;
    pid_t id = 0;
    std::optional<ChildExit> exit;
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) : impl_(std::make_unique<Impl>()) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());

    // Whoever started this process may have had it ignore its children's ends, which would discard their statuses.
    std::signal(SIGCHLD, SIG_DFL);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, impl_->out.writeEnd(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, impl_->err.writeEnd(), STDERR_FILENO);
    const int error = posix_spawnp(&impl_->id, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

ChildProcess::~ChildProcess() {
    if (impl_->exit) return;
    kill(impl_->id, SIGKILL);
    // A moment for it to give its memory back. One that is stuck in the kernel is left behind.
    for (int tries = 0; tries < 200 && waitpid(impl_->id, nullptr, WNOHANG) == 0; ++tries) usleep(10'000);
}

std::optional<ChildExit> ChildProcess::poll(std::string& out, std::string& err) {
    if (int status = 0; !impl_->exit && waitpid(impl_->id, &status, WNOHANG) > 0) {
        impl_->exit = WIFEXITED(status) ? ChildExit{WEXITSTATUS(status)} : ChildExit{-1, strsignal(WTERMSIG(status))};
    }
    impl_->out.drainInto(out);
    impl_->err.drainInto(err);
    return impl_->exit;
}

}  // namespace viewer
