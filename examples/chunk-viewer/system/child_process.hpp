#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace viewer {

struct ChildExit {
    int status = 0;
    std::string crash = {};  ///< If it did not exit of its own accord: the signal or exception that ended it.
};

/// Another program, whose output is gathered. No call waits for it, since one that hangs in a driver may never end.
class ChildProcess {
public:
    /// `words` are the program, which is looked for as a shell would, and its arguments. Throws std::system_error.
    explicit ChildProcess(const std::vector<std::string>& words);
    /// Kills it if it still runs.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Appends what it has written to stdout and stderr since the last call, and says how it ended once it has.
    std::optional<ChildExit> poll(std::string& out, std::string& err);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace viewer
