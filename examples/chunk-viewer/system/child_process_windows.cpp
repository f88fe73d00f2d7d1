#include "system/child_process.hpp"

#include <windows.h>

#include <array>
#include <cstdio>
#include <system_error>

namespace viewer {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void failWithLastError(const std::string& what) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

class Pipe {
public:
    Pipe() {
        constexpr DWORD kBufferBytes = 1 << 16;
        SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
        HANDLE readEnd = nullptr;
        HANDLE writeEnd = nullptr;
        if (!CreatePipe(&readEnd, &writeEnd, &inherited, kBufferBytes)) failWithLastError("pipe");
        read_.reset(readEnd);
        write_.reset(writeEnd);
    }

    [[nodiscard]] HANDLE writeEnd() const { return write_.get(); }
    void drainInto(std::string& text) const {
        std::array<char, 4096> bytes{};
        DWORD count = 0;
        while (PeekNamedPipe(read_.get(), nullptr, 0, nullptr, &count, nullptr) && count > 0 &&
               ReadFile(read_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) {
            text.append(bytes.data(), count);
        }
        std::erase(text, '\r');
    }

private:
    Handle read_{nullptr, CloseHandle};
    Handle write_{nullptr, CloseHandle};
};

/// Quotes each word as the C runtime will take it apart: backslashes are doubled only before a quote.
std::string commandLine(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += '"';
        std::size_t backslashes = 0;
        for (const char c : word) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\').append("\" ");
    }
    return line;
}

}  // namespace

struct ChildProcess::Impl {
    Pipe out;
    Pipe err;
    Handle process{nullptr, CloseHandle};
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) : impl_(std::make_unique<Impl>()) {
    // The child inherits this, and so ends when it crashes instead of waiting on a dialog.
    SetErrorMode(GetErrorMode() | SEM_NOGPFAULTERRORBOX);
    STARTUPINFOA start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdOutput = impl_->out.writeEnd(),
                       .hStdError = impl_->err.writeEnd()};
    PROCESS_INFORMATION started{};
    std::string line = commandLine(words);
    if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started)) {
        failWithLastError("cannot start " + words[0]);
    }
    CloseHandle(started.hThread);
    impl_->process.reset(started.hProcess);
}

ChildProcess::~ChildProcess() {
    // A moment for it to give its memory back. One that is stuck in the kernel is left behind.
    if (TerminateProcess(impl_->process.get(), 1)) WaitForSingleObject(impl_->process.get(), 2000);
}

std::optional<ChildExit> ChildProcess::poll(std::string& out, std::string& err) {
    const bool ended = WaitForSingleObject(impl_->process.get(), 0) == WAIT_OBJECT_0;
    impl_->out.drainInto(out);
    impl_->err.drainInto(err);
    if (!ended) return std::nullopt;

    constexpr DWORD kFirstException = 0x80000000;
    DWORD code = 0;
    GetExitCodeProcess(impl_->process.get(), &code);
    if (code < kFirstException) return ChildExit{static_cast<int>(code)};
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "exception 0x%lX", code);
    return ChildExit{-1, name.data()};
}

}  // namespace viewer
