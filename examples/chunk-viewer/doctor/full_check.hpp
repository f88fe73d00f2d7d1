// `doctor --full`: the whole check of a machine, within a time, written to one Markdown file.
#pragma once

#include <terracull/culler.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace viewer {

struct FullCheckDesc {
    std::string program;                       ///< chunk-viewer.
    std::vector<std::string> worldWords = {};  ///< For each `verify` and `bench`.
    std::vector<std::string> flags = {};       ///< For every run.
    std::filesystem::path out;                 ///< Rewritten after each check, in case the machine itself stops.
    double budgetSeconds = 0.0;
    double silenceSeconds = 60.0;  ///< See RunLimits.
};

struct FullCheckTotals {
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::size_t leftOut = 0;
    bool verified = false;  ///< Whether any `verify` passed.
    double seconds = 0.0;
    int firstStatus = 0;  ///< Of plain `doctor`; -1 if it did not exit.
    std::vector<terracull::DriverNote> faults = {};
};

/// Logs its progress. Throws UsageError if the file cannot be written, and nothing for a check that fails.
FullCheckTotals runFullCheck(const FullCheckDesc& desc);

}  // namespace viewer
