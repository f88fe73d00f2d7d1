#include "world/files.hpp"

#include "world/byte_reader.hpp"
#include "world/text.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <set>

namespace viewer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBedrock = "this is a Bedrock Edition world (LevelDB); only Java Edition worlds can be read";
constexpr const char* kMcRegion =
    "the McRegion (.mcr) format of Minecraft 1.1 and earlier cannot be read; open the world once in Minecraft 1.2 "
    "or later to convert it";
constexpr const char* kCubicChunks = "the 3D regions (.3dr) of Cubic Chunks cannot be read; convert the world to Anvil";
constexpr const char* kLinear = "regions in the Linear format (.linear) cannot be read; convert them to .mca files";

[[noreturn]] void fail(const fs::path& path, const std::string& cause) {
    throw WorldError(pathText(path) + ": " + cause);
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(pathText(path.extension()));
}

std::optional<RegionPath> parseRegionName(const fs::path& path) {
    const std::string name = lowerCase(pathText(path.filename()));
    const std::vector<std::string_view> parts = split(name, ".");
    if (parts.size() != 4 || !name.starts_with("r.") || parts[3] != "mca") return std::nullopt;
    const std::optional<int> x = parseNumber<int>(parts[1]);
    const std::optional<int> z = parseNumber<int>(parts[2]);
    if (!x || !z) return std::nullopt;
    return RegionPath{path, *x, *z};
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
    if (!fs::is_directory(folder)) return {};
    std::vector<fs::path> entries{fs::directory_iterator(folder), fs::directory_iterator()};
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::vector<RegionPath> regionsIn(const fs::path& folder) {
    std::vector<RegionPath> regions;
    for (const fs::path& entry : entriesOf(folder)) {
        const std::optional<RegionPath> region = parseRegionName(entry);
        if (region && fs::is_regular_file(entry)) regions.push_back(*region);
    }
    return regions;
}

bool holdsExtension(const fs::path& folder, std::string_view extension) {
    const std::vector<fs::path> entries = entriesOf(folder);
    return std::any_of(entries.begin(), entries.end(), [&](const fs::path& p) { return extensionOf(p) == extension; });
}

/// "namespace:name", from any of the spellings in use.
std::string dimensionId(const std::string& dimension) {
    std::string name = lowerCase(dimension);
    if (parseNumber<int>(name)) name = "dim" + name;
    if (name == "dim0") name = "overworld";
    if (name == "nether" || name == "dim-1") name = "the_nether";
    if (name == "end" || name == "dim1") name = "the_end";
    return name.find(':') == std::string::npos ? "minecraft:" + name : name;
}

/// The newest layout comes first: an upgraded save can keep its old folders.
std::vector<fs::path> regionFolders(const fs::path& save, const std::string& id) {
    const std::size_t colon = id.find(':');
    std::vector<fs::path> folders{save / "dimensions" / id.substr(0, colon) / id.substr(colon + 1) / "region"};
    if (id == "minecraft:overworld") folders.insert(folders.end(), {save / "region", save});
    if (id == "minecraft:the_nether") folders.push_back(save / "DIM-1" / "region");
    if (id == "minecraft:the_end") folders.push_back(save / "DIM1" / "region");
    return folders;
}

/// Adds the folders up to `depth` below `parent` that have a region folder, but none that is a save of its own.
void findRegionHolders(const fs::path& parent, int depth, std::vector<fs::path>& found) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, unreadable)) {
        if (!entry.is_directory(unreadable) || fs::exists(entry.path() / "level.dat", unreadable)) continue;
        if (fs::is_directory(entry.path() / "region", unreadable)) found.push_back(entry.path());
        if (depth > 1) findRegionHolders(entry.path(), depth - 1, found);
    }
}

/// The folder of each dimension by its name: `namespace:name`, or a mod's own folder such as `DIM7`.
std::map<std::string, fs::path> dimensionFolders(const fs::path& save) {
    constexpr int kModDepth = 2;
    constexpr int kPackDepth = 5;  // A name may have slashes.
    std::map<std::string, fs::path> folders;
    const auto addUnder = [&](const fs::path& root, int depth, bool anyName) {
        std::vector<fs::path> found;
        findRegionHolders(root, depth, found);
        for (const fs::path& folder : found) {
            std::string name;
            int parts = 0;
            for (const fs::path& part : folder.lexically_relative(root))
                name.append(++parts == 1 ? "" : parts == 2 ? ":" : "/").append(pathText(part));
            if (anyName || (parts == 1 && name.starts_with("DIM"))) folders.emplace(name, folder);
        }
    };
    addUnder(save / "dimensions", kPackDepth, true);
    // In a folder that is not a save, other names are those of saves.
    const bool isSave = fs::exists(save / "level.dat") || fs::is_directory(save / "region");
    addUnder(save, isSave ? kModDepth : 1, isSave);
    return folders;
}

std::vector<RegionPath> usualRegions(const fs::path& save, const std::string& id) {
    for (const fs::path& folder : regionFolders(save, id)) {
        std::vector<RegionPath> regions = regionsIn(folder);
        if (!regions.empty()) return regions;
    }
    return {};
}

std::vector<RegionPath> dimensionRegions(const fs::path& save, const std::string& id) {
    std::vector<RegionPath> regions = usualRegions(save, id);
    if (!regions.empty()) return regions;
    for (const auto& [name, folder] : dimensionFolders(save)) {
        if (regions.empty() && dimensionId(name) == id) regions = regionsIn(folder / "region");
    }
    return regions;
}

std::string listDimensions(const fs::path& save) {
    std::string list;
    std::set<std::string> listed;
    const auto add = [&](const std::string& name, const std::vector<RegionPath>& regions) {
        if (!regions.empty() && listed.insert(dimensionId(name)).second) list += (list.empty() ? "" : ", ") + name;
    };
    for (const char* name : {"overworld", "nether", "end"}) add(name, usualRegions(save, dimensionId(name)));
    for (const auto& [name, folder] : dimensionFolders(save)) add(name, regionsIn(folder / "region"));
    return list;
}

/// What mods and servers keep blocks in instead of region files.
void refuseForeignRegions(const fs::path& folder) {
    if (fs::is_directory(folder / "region3d") || holdsExtension(folder, ".3dr")) fail(folder, kCubicChunks);
    if (holdsExtension(folder, ".linear") || holdsExtension(folder / "region", ".linear")) fail(folder, kLinear);
}

[[noreturn]] void explainFolder(const fs::path& folder, const std::string& dimension) {
    refuseForeignRegions(folder);
    if (const std::string others = listDimensions(folder); !others.empty()) {
        fail(folder, "no region files for dimension '" + dimension + "'; --dimension can be: " + others);
    }
    if (fs::is_directory(folder / "db") || holdsExtension(folder, ".ldb")) fail(folder, kBedrock);
    if (holdsExtension(folder, ".mcr") || holdsExtension(folder / "region", ".mcr")) fail(folder, kMcRegion);
    if (holdsExtension(folder, ".vox")) fail(folder, "this is a folder; name one of the .vox files in it");
    for (const fs::path& entry : entriesOf(folder)) {
        std::error_code unreadable;
        if (fs::exists(entry / "level.dat", unreadable) || fs::is_directory(entry / "region", unreadable)) {
            fail(folder, "this folder is not a save, but holds one: " + pathText(entry));
        }
    }
    fail(folder, "no region files (r.X.Z.mca) are in this folder or in its region folder");
}

void refuseBlockless(const fs::path& folder) {
    const fs::path real = fs::canonical(folder);
    if ((real.filename() == "entities" || real.filename() == "poi") && !regionsIn(real).empty()) {
        fail(folder, "the .mca files in '" + pathText(real.filename()) + "' hold no blocks; use the region folder");
    }
}

WorldFiles findInFolder(const fs::path& folder, const std::string& dimension) {
    refuseBlockless(folder);
    std::vector<RegionPath> regions = dimensionRegions(folder, dimensionId(dimension));
    if (regions.empty()) explainFolder(folder, dimension);
    return {.regions = std::move(regions)};
}

WorldFiles findInFile(const fs::path& file, const std::string& dimension) {
    const fs::path folder = fs::absolute(file).parent_path();
    if (file.filename() == "level.dat") return findInFolder(folder, dimension);
    const std::vector<std::uint8_t> start = readBytes(file, 0, 4);
    const std::string extension = extensionOf(file);
    if (extension == ".mcworld" || extension == ".ldb") fail(file, kBedrock);
    if (extension == ".mcr") fail(file, kMcRegion);
    if (extension == ".3dr") fail(file, kCubicChunks);
    if (extension == ".linear") fail(file, kLinear);
    if (extension == ".zip" || asText(start) == "PK\x03\x04") {
        fail(file, "this is a zip archive; unpack it and name the world's folder");
    }
    if (extension == ".vox" || asText(start) == "VOX ") return {.vox = file};
    if (extension != ".mca") fail(file, "this is not a save folder, a region (.mca) file or a MagicaVoxel (.vox) file");
    refuseBlockless(folder);
    return {.regions = {parseRegionName(file).value_or(RegionPath{file})}};
}

}  // namespace

std::string pathText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::vector<std::uint8_t> readBytes(const fs::path& path, std::uint64_t offset, std::uint64_t count) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    if (error) fail(path, error.message());
    std::vector<std::uint8_t> bytes(std::min(count, size - std::min(offset, size)));
    std::ifstream file(path, std::ios::binary);
    if (!file) fail(path, std::generic_category().message(errno));
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!file) fail(path, "the file could not be read");
    return bytes;
}

std::vector<std::uint8_t> readWholeFile(const fs::path& path, std::uint64_t limitBytes) {
    if (!readBytes(path, limitBytes, 1).empty()) {
        fail(path, "the file is larger than the limit of " + std::to_string(limitBytes >> 20) + " MiB");
    }
    return readBytes(path, 0, limitBytes);
}

std::uint64_t fileStamp(const fs::path& path) {
    std::error_code gone;
    const std::uint64_t size = fs::file_size(path, gone);
    const auto time = static_cast<std::uint64_t>(fs::last_write_time(path, gone).time_since_epoch().count());
    return gone ? 0 : time + (size << 32);
}

WorldFiles findWorldFiles(const fs::path& path, const std::string& dimension) {
    try {
        if (!fs::exists(path)) fail(path, "no such file or folder");
        return fs::is_directory(path) ? findInFolder(path, dimension) : findInFile(path, dimension);
    } catch (const fs::filesystem_error& error) {
        fail(error.path1(), error.code().message());
    }
}

}  // namespace viewer
