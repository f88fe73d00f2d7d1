// Runs the real executable, and other programs, in a folder of the test's own.
#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace viewer::test {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline Words operator+(Words words, const std::string& more) {
    std::istringstream stream(more);
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

inline std::string readFile(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// A program that runs in `folder` with no display, through env(1), so `words` may open with NAME=VALUE.
class Process {
public:
    Process(const fs::path& folder, const Words& words) {
        static int count = 0;
        out_ = folder / ("stdout-" + std::to_string(++count));
        err_ = folder / ("stderr-" + std::to_string(count));
        Words all{"env", "-C", folder.string(), "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
        all.insert(all.end(), words.begin(), words.end());
        std::vector<char*> argv(all.size() + 1);
        for (std::size_t i = 0; i < all.size(); ++i) argv[i] = all[i].data();

        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out_.c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err_.c_str(), O_WRONLY | O_CREAT, 0600);
        const int error = posix_spawnp(&id_, "env", &files, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&files);
        if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawnp");
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (id_ == 0) return;
        kill(id_, SIGTERM);
        wait();
    }

    /// The exit status, or -1 after a signal.
    int wait() {
        int status = 0;
        waitpid(id_, &status, 0);
        id_ = 0;
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    [[nodiscard]] std::string out() const { return readFile(out_); }
    [[nodiscard]] std::string err() const { return readFile(err_); }

private:
    pid_t id_ = 0;
    fs::path out_;
    fs::path err_;
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;

    explicit Picture(const fs::path& path) {
        png_image image{.version = PNG_IMAGE_VERSION};
        if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw std::runtime_error(image.message);
        image.format = PNG_FORMAT_RGB;
        width = static_cast<int>(image.width);
        height = static_cast<int>(image.height);
        rgb.resize(PNG_IMAGE_SIZE(image));
        png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr);
    }

    /// The share of colour values that differ by more than rounding would explain.
    [[nodiscard]] double difference(const Picture& other) const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < rgb.size(); ++i) count += std::abs(rgb[i] - other.rgb.at(i)) > 2 ? 1 : 0;
        return static_cast<double>(count) / static_cast<double>(rgb.size());
    }
};

class ViewerTest : public testing::Test {
protected:
    ViewerTest() {
        std::string pattern = (fs::temp_directory_path() / "chunk viewer XXXXXX").string();
        folder = mkdtemp(pattern.data());
    }
    ~ViewerTest() override { fs::remove_all(folder); }

    /// steps.vox: 24 by 24 columns from the origin, 2 to 9 high, with no symmetry.
    fs::path writeSteps() const {
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8), '\0', '\0'};
        };
        const auto chunk = [&](const char* id, const std::string& body) {
            return id + word(body.size()) + word(0) + body;
        };
        std::string voxels;
        for (int x = 0; x < 24; ++x) {
            for (int y = 0; y < 24; ++y) {
                for (int z = 0; z < 2 + x / 8 + y / 4; ++z) {
                    for (const int byte : {x, y, z, 10 + 7 * z}) voxels += static_cast<char>(byte);
                }
            }
        }
        const std::string children =
            chunk("SIZE", word(24) + word(24) + word(10)) + chunk("XYZI", word(voxels.size() / 4) + voxels);
        std::ofstream(folder / "steps.vox", std::ios::binary)
            << "VOX " << word(150) << "MAIN" << word(0) << word(children.size()) << children;
        return folder / "steps.vox";
    }

    fs::path folder;
};

}  // namespace viewer::test
