#include "app/report.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace viewer {

void printReport(const std::vector<ReportEntry>& entries, bool json) {
    using Json = nlohmann::ordered_json;
    Json object;
    for (const ReportEntry& entry : entries) {
        std::visit([&](const auto& value) { object[Json::json_pointer("/" + entry.key)] = value; }, entry.value);
    }
    if (json) {
        // A file name need not be UTF-8.
        std::puts(object.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
        return;
    }
    for (const auto& [key, value] : object.items()) {
        std::printf("%-24s %s\n", key.c_str(), (value.is_string() ? value.get<std::string>() : value.dump()).c_str());
    }
}

}  // namespace viewer
