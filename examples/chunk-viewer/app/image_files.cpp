#include "app/image_files.hpp"

#include "scene/options.hpp"
#include "world/files.hpp"

#include <png.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace viewer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(const fs::path& path, const std::string& cause) {
    throw UsageError("cannot write " + pathText(path) + ": " + cause);
}

void writeFile(const fs::path& path, const std::string& header, std::span<const std::byte> body) {
    std::ofstream file(path, std::ios::binary);
    file << header;
    file.write(reinterpret_cast<const char*>(body.data()), static_cast<std::streamsize>(body.size()));
    file.close();
    if (!file) cannotWrite(path, std::strerror(errno));
}

}  // namespace

void checkOutputPath(const fs::path& path) {
    if (fs::is_directory(path)) cannotWrite(path, "it is a folder");
    if (!fs::is_directory(fs::absolute(path).parent_path())) cannotWrite(path, "its folder does not exist");
    for (const char* extension : {".mca", ".mcc", ".vox", ".dat"}) {
        if (path.extension() == extension) cannotWrite(path, "that is the name of a world's file");
    }
}

fs::path freshPath(const std::string& stem, const char* extension) {
    for (int number = 1;; ++number) {
        fs::path path = fs::absolute(stem + "-" + std::to_string(number) + extension);
        if (!fs::exists(path)) return path;
    }
}

void writePng(const fs::path& path, int width, int height, std::span<const std::uint8_t> rgb) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t sizeBytes = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::vector<std::byte> bytes(sizeBytes);
    if (png_image_write_to_memory(&image, bytes.data(), &sizeBytes, 0, rgb.data(), 0, nullptr) == 0) {
        cannotWrite(path, image.message);
    }
    writeFile(path, "", std::span(bytes).first(sizeBytes));
}

void writePfm(const fs::path& path, int width, int height, std::span<const float> values) {
    const char* byteOrder = std::endian::native == std::endian::little ? "-1.0" : "1.0";
    writeFile(path, "Pf\n" + std::to_string(width) + " " + std::to_string(height) + "\n" + byteOrder + "\n",
              std::as_bytes(values));
}

}  // namespace viewer
