#pragma once

#include <terracull/culler.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace viewer {

struct ReportEntry {
    std::string key;  ///< Slashes nest objects.
    std::variant<bool, std::uint64_t, double, std::string, std::vector<double>, std::vector<int>,
                 std::vector<terracull::DriverNote>>
        value;
};

/// Prints a command's result on stdout: one JSON object, or a line for each entry and each note.
/// Throws as flushOutput() does.
void printReport(const std::vector<ReportEntry>& entries, bool json);

/// Throws std::runtime_error if anything that was printed on stdout could not be written.
void flushOutput();

}  // namespace viewer
