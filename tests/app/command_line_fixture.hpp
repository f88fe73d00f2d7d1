// Runs the viewer's commands, and reads what they print and write.
#pragma once

#include "app/viewer_fixture.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace viewer::test {

using Json = nlohmann::json;

class CommandLine : public ViewerTest {
protected:
    struct Outcome {
        int status = 0;
        std::string out;
        std::string err;
    };

    Outcome run(const std::string& arguments, const Words& start = {CHUNK_VIEWER}) const {
        Process process(folder, start + arguments);
        return {process.wait(), process.out(), process.err()};
    }

    /// Parsing fails if stdout holds anything besides the object.
    Json json(const std::string& arguments, const Words& start = {CHUNK_VIEWER}) const {
        const Outcome outcome = run(arguments + " --json", start);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
        return Json::parse(outcome.out);
    }

    std::vector<float> readPfm(const std::string& name, int width, int height) const {
        const std::string header = "Pf\n" + std::to_string(width) + " " + std::to_string(height) + "\n-1.0\n";
        const std::string bytes = readFile(folder / name);
        std::vector<float> values(static_cast<std::size_t>(width) * height);
        if (!bytes.starts_with(header) || bytes.size() != header.size() + values.size() * sizeof(float)) {
            throw std::runtime_error(name + " is not the PFM that was asked for");
        }
        std::memcpy(values.data(), bytes.data() + header.size(), values.size() * sizeof(float));
        return values;
    }

    /// Runs the viewer from a shell, in which it is "$@".
    Outcome runInShell(const std::string& script, const std::string& arguments) const {
        return run(arguments, {"sh", "-c", script, "sh", CHUNK_VIEWER});
    }

    /// pair.vox: a cube of 4 voxels a side at the origin, and another at `place`, in the file's axes.
    void writePair(const std::string& place, bool glass = false) const {
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8), '\0', '\0'};
        };
        const auto chunk = [&](const char* id, const std::string& body) {
            return id + word(body.size()) + word(0) + body;
        };
        const auto entry = [&](const std::string& key, const std::string& value) {
            return word(1) + word(key.size()) + key + word(value.size()) + value;
        };
        std::string voxels;
        for (int i = 0; i < 64; ++i) {
            for (const int byte : {i % 4, i / 4 % 4, i / 16, 30}) voxels += static_cast<char>(byte);
        }
        const std::string none(4, '\xFF');
        const std::string children =
            chunk("SIZE", word(4) + word(4) + word(4)) + chunk("XYZI", word(64) + voxels) +
            chunk("nGRP", word(0) + word(0) + word(2) + word(1) + word(2)) +
            chunk("nSHP", word(1) + word(0) + word(1) + word(0) + word(0)) +
            chunk("nTRN", word(2) + word(0) + word(1) + none + none + word(1) + entry("_t", place)) +
            (glass ? chunk("MATL", word(30) + entry("_type", "_glass")) : "");
        std::ofstream(folder / "pair.vox", std::ios::binary)
            << "VOX " << word(150) << "MAIN" << word(0) << word(children.size()) << children;
    }
};

}  // namespace viewer::test
