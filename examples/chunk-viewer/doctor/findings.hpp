// What `doctor --full` has found so far.
#pragma once

#include "doctor/command.hpp"

#include <nlohmann/json.hpp>

namespace viewer {

enum class Outcome { Passed, Failed, LeftOut };

/// One run of chunk-viewer, or one that was left out.
struct Finding {
    std::string name;
    CommandWords command;
    Outcome outcome = Outcome::LeftOut;
    std::string reason = {};  ///< Unless it passed.
    int status = -1;          ///< If it exited.
    double seconds = 0.0;
    nlohmann::ordered_json result = nlohmann::ordered_json::object();  ///< What it printed; empty if it did not.
    std::string log = {};

    [[nodiscard]] bool is(const char* commandName) const { return command.words.front() == commandName; }
};

struct Findings {
    std::vector<Finding> rows;  ///< The first is that of plain `doctor`.
    double seconds = 0.0;
    double budgetSeconds = 0.0;
    std::uint64_t availableRamMib = 0;
    bool complete = false;

    [[nodiscard]] const nlohmann::ordered_json& driver() const { return rows.front().result; }
    [[nodiscard]] std::size_t count(Outcome outcome) const {
        return static_cast<std::size_t>(std::ranges::count(rows, outcome, &Finding::outcome));
    }
};

}  // namespace viewer
