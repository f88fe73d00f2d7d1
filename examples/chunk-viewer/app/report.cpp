#include "app/report.hpp"

#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>

namespace terracull {

// The JSON library looks for this name, in the namespace of the type.
static void to_json(nlohmann::ordered_json& json, const DriverNote& note) {
    json = {{"name", note.name}, {"text", note.text}};
}

}  // namespace terracull

namespace viewer {
namespace {

using Json = nlohmann::ordered_json;

void printLine(const std::string& key, const std::string& text) {
    std::printf("%-24s %s\n", key.c_str(), text.c_str());
}

void printValue(const std::string& key, const Json& value) {
    if (value.empty()) return printLine(key, "none");
    if (value.is_string()) return printLine(key, value.get<std::string>());
    if (!value.is_array() || !value.front().is_object()) return printLine(key, value.dump());
    for (const Json& note : value) {
        printLine(&note == &value.front() ? key : "",
                  note.at("name").get<std::string>() + ": " + note.at("text").get<std::string>());
    }
}

}  // namespace

void printReport(const std::vector<ReportEntry>& entries, bool json) {
    Json object;
    for (const ReportEntry& entry : entries) {
        std::visit([&](const auto& value) { object[Json::json_pointer("/" + entry.key)] = value; }, entry.value);
    }
    if (json) {
        // A file name need not be UTF-8.
        std::puts(object.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
    } else {
        for (const auto& [key, value] : object.items()) printValue(key, value);
    }
    // So that what is logged next comes after it, where both go to one file.
    flushOutput();
}

void flushOutput() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    throw std::runtime_error(std::string("cannot write to the standard output: ") + std::strerror(errno));
}

}  // namespace viewer
