#include "doctor/markdown.hpp"

#include "render/render_settings.hpp"

#include <spdlog/fmt/fmt.h>

#include <thread>

namespace viewer {
namespace {

using Json = nlohmann::ordered_json;
using Cells = std::vector<std::string>;

std::string tableRow(const Cells& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line += ' ';
        for (const char c : cell) line += c == '|' ? "\\|" : std::string(1, c == '\n' ? ' ' : c);
        line += " |";
    }
    return line + '\n';
}

std::string tableHead(const Cells& titles) {
    return "\n" + tableRow(titles) + tableRow(Cells(titles.size(), "---"));
}

/// Empty if the object lacks it.
std::string figure(const Json& object, const std::string& key, int decimals = 0) {
    return object.contains(key) ? fmt::format("{:.{}f}", object.value(key, 0.0), decimals) : "";
}

std::string commandText(const Finding& finding) {
    return "`" + finding.command.text() + "`";
}

std::string noteList(const Json& driver, const char* key) {
    std::string list;
    for (const Json& note : driver.value(key, Json::array())) {
        list += fmt::format("- **{}**: {}\n", note.value("name", ""), note.value("text", ""));
    }
    return list;
}

std::string summary(const Findings& findings) {
    const std::size_t failed = findings.count(Outcome::Failed);
    std::string text = fmt::format("## terracull on {}\n\n", findings.driver().value("renderer", "an unknown driver"));
    if (!findings.complete) text += "**Unfinished:** the run ended during the check after the last one below. ";
    text += fmt::format("**{} failed**, {} passed and {} left out, in {:.0f} s of {:.0f} allowed.\n", failed,
                        findings.count(Outcome::Passed), findings.count(Outcome::LeftOut), findings.seconds,
                        findings.budgetSeconds);
    if (const std::string faults = noteList(findings.driver(), "faults"); !faults.empty()) {
        text += "\n### Known faults of this driver\n\n";
        if (failed > 0) text += "These may be why checks failed. Try each cure, and run this again.\n\n";
        text += faults;
    }
    return text;
}

/// The first lines say where it ran, and the last what went wrong.
std::string logExcerpt(const std::string& log) {
    constexpr std::size_t kLinesAtEachEnd = 8;
    Cells lines;
    std::istringstream stream(log);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    if (lines.size() > 2 * kLinesAtEachEnd + 1) {
        *lines.erase(lines.begin() + kLinesAtEachEnd, lines.end() - kLinesAtEachEnd - 1) = "...";
    }
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text.empty() ? text : "\n```text\n" + text + "```\n";
}

std::string failures(const Findings& findings) {
    std::string text;
    for (const Finding& row : findings.rows) {
        if (row.outcome != Outcome::Failed) continue;
        text += fmt::format("\n**{}**, {}: {}\n{}", row.name, row.reason, commandText(row), logExcerpt(row.log));
    }
    return text.empty() ? text : "\n### Failures\n" + text;
}

std::string driverSection(const Findings& findings) {
    const Finding& doctor = findings.rows.front();
    std::string text = fmt::format("\n### Driver\n\n{}: {}. The machine has {} threads and {} MiB of RAM available.\n",
                                   commandText(doctor), outcomeText(doctor), std::thread::hardware_concurrency(),
                                   findings.availableRamMib);
    if (doctor.result.empty()) return text;

    text += tableHead({"Key", "Value"});
    for (const auto& [key, value] : doctor.result.items()) {
        if (key == "workarounds" || key == "viewer_tunings" || key == "faults") continue;
        text += tableRow({"`" + key + "`", value.is_string() ? value.get<std::string>() : value.dump()});
    }
    for (const auto& [key, title] :
         {std::pair{"workarounds", "Workarounds in force"}, std::pair{"viewer_tunings", "The viewer's own tunings"},
          std::pair{"faults", "Known faults"}}) {
        const std::string list = noteList(doctor.result, key);
        text += fmt::format("\n{}:{}", title, list.empty() ? " none.\n" : "\n\n" + list);
    }
    return text;
}

std::string verifySection(const Findings& findings) {
    std::string text =
        "\n### Exactness\n\nEach frame is drawn with and without culling, and compared. Sizes, radii and frames were "
        "chosen for the machine's speed.\nQuads are solid ones, as means per frame.\n" +
        tableHead({"Check", "Result", "Wrong pixels", "Quads submitted", "Quads visible", "Seconds", "Command"});
    for (const Finding& row : findings.rows) {
        if (!row.is("verify")) continue;
        text += tableRow({row.name, outcomeText(row), figure(row.result, "wrong_pixels"),
                          figure(row.result, "quads_submitted"), figure(row.result, "quads_visible"),
                          row.seconds > 0.0 ? fmt::format("{:.1f}", row.seconds) : "", commandText(row)});
    }
    return text;
}

/// A row for each strategy, and a column for each stage that took any time.
std::string strategyTable(const Json& strategies) {
    Cells stages;
    for (const std::string_view name : kStageNames) {
        const Json::json_pointer stage("/stage_ms/" + std::string(name));
        const auto takesTime = [&](const Json& strategy) { return strategy.value(stage, 0.0) != 0.0; };
        if (std::any_of(strategies.begin(), strategies.end(), takesTime)) stages.emplace_back(name);
    }
    Cells titles{"Strategy", "Frame", "Mean", "99th percentile", "Worst", "CPU", "GPU", "Quads submitted"};
    for (const std::string& stage : stages) titles.push_back("`" + stage + "`");

    std::string text = tableHead(titles);
    for (const auto& [name, strategy] : strategies.items()) {
        Cells cells{"`" + name + "`"};
        for (const char* key : {"frame_ms", "frame_mean_ms", "frame_p99_ms", "frame_max_ms", "cpu_ms", "gpu_ms"})
            cells.push_back(figure(strategy, key, 2));
        cells.push_back(figure(strategy, "quads_submitted"));
        for (const std::string& stage : stages) cells.push_back(figure(strategy.value("stage_ms", Json()), stage, 2));
        text += tableRow(cells);
    }
    return text;
}

std::string benchSection(const Findings& findings) {
    std::string text = "\n### Speed\n\nMedians in ms, at 1920x1080. The last columns are the stages of a frame.\n";
    if (std::ranges::any_of(findings.rows, [](const Finding& row) { return row.command.has("--finish-stages"); })) {
        text += "`--finish-stages` waits for the GPU after each stage, so CPU and GPU both span the whole frame.\n";
    }
    for (const Finding& row : findings.rows) {
        if (!row.is("bench")) continue;
        text += fmt::format("\n#### {}\n\n{}: ", row.name, commandText(row));
        if (row.outcome != Outcome::Passed) {
            text += outcomeText(row) + ".\n";
            continue;
        }
        text += fmt::format("{} sections and {} quads in {:.0f} MiB; it took {:.0f} s.\n{}",
                            figure(row.result, "sections_resident"), figure(row.result, "quads_resident"),
                            row.result.value("reserved_bytes", 0.0) / (1 << 20), row.seconds,
                            strategyTable(row.result.value("strategies", Json::object())));
    }
    return text;
}

}  // namespace

std::string toMarkdown(const Findings& findings) {
    return summary(findings) + failures(findings) + driverSection(findings) + verifySection(findings) +
           benchSection(findings);
}

std::string outcomeText(const Finding& finding) {
    switch (finding.outcome) {
        case Outcome::Passed: return "passed";
        case Outcome::Failed: return "FAILED: " + finding.reason;
        case Outcome::LeftOut: break;
    }
    return "left out: " + finding.reason;
}

}  // namespace viewer
