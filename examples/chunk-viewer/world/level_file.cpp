#include "world/level_file.hpp"

#include "world/column.hpp"
#include "world/compression.hpp"
#include "world/files.hpp"
#include "world/nbt.hpp"
#include "world/text.hpp"

namespace viewer {
namespace {

int spawnCoordinate(std::int64_t value) {
    constexpr std::int64_t kLimit = std::int64_t{kMaxSectionXz} * terracull::kSectionSize;
    if (value < -kLimit || value > kLimit) throw WorldError("its spawn lies outside any world");
    return static_cast<int>(value);
}

/// From Minecraft 1.21.9 on.
Spawn readSpawnCompound(const Nbt& compound) {
    const std::optional<Nbt> pos = compound.find("pos");
    if (!pos) throw WorldError("its spawn has no position");
    Spawn spawn;
    // The game writes an array, and reads a list as well.
    if (pos->tag() == Tag::List) {
        const std::vector<Nbt> numbers = pos->elements(3);
        if (numbers.size() != 3) throw WorldError("its spawn is not three numbers");
        for (int axis = 0; axis < 3; ++axis) spawn.block[axis] = spawnCoordinate(numbers[axis].integer());
    } else {
        ByteReader numbers(pos->array(Tag::IntArray));
        if (numbers.rest().size() != 3 * sizeof(std::int32_t)) throw WorldError("its spawn is not three numbers");
        for (int axis = 0; axis < 3; ++axis)
            spawn.block[axis] = spawnCoordinate(static_cast<std::int32_t>(numbers.big(4)));
    }
    if (const std::optional<Nbt> dimension = compound.find("dimension"))
        spawn.dimension = withoutDefaultNamespace(dimension->text());
    return spawn;
}

struct SaveOfRegions {
    std::filesystem::path folder;
    std::string dimension;
};

/// The folders tell the dimension, so it makes no difference which of them the user named.
SaveOfRegions saveOfRegions(const std::filesystem::path& regions) {
    if (regions.filename() != "region") return {regions, "overworld"};
    const std::filesystem::path home = regions.parent_path();
    const std::string name = pathText(home.filename());
    if (name == "DIM-1") return {home.parent_path(), "the_nether"};
    if (name == "DIM1") return {home.parent_path(), "the_end"};
    std::error_code unreadable;
    if (std::filesystem::exists(home / "level.dat", unreadable)) return {home, "overworld"};

    // A dimension's name may hold slashes.
    for (std::filesystem::path space = home.parent_path(); space.has_relative_path(); space = space.parent_path()) {
        if (space.parent_path().filename() != "dimensions") continue;
        const std::u8string rest = home.lexically_relative(space).generic_u8string();
        const std::string id = pathText(space.filename()) + ":" + std::string(rest.begin(), rest.end());
        return {space.parent_path().parent_path(), std::string(withoutDefaultNamespace(id))};
    }
    return {home, "overworld"};
}

}  // namespace

std::optional<Spawn> parseLevel(Bytes file) {
    constexpr int kGzip = 1;
    if (file.empty()) throw WorldError("the file is empty");
    std::vector<std::uint8_t> buffer;
    const bool plain = static_cast<Tag>(file[0]) == Tag::Compound;
    const std::optional<Nbt> data = Nbt::parse(plain ? file : inflateChunk(kGzip, file, buffer)).find("Data");
    if (!data) throw WorldError("it has no Data compound");
    if (const std::optional<Nbt> compound = data->find("spawn")) return readSpawnCompound(*compound);

    const std::optional<Nbt> x = data->find("SpawnX");
    const std::optional<Nbt> y = data->find("SpawnY");
    const std::optional<Nbt> z = data->find("SpawnZ");
    if (!x && !y && !z) return std::nullopt;
    if (!x || !y || !z) throw WorldError("its spawn is not three numbers");
    return Spawn{{spawnCoordinate(x->integer()), spawnCoordinate(y->integer()), spawnCoordinate(z->integer())}};
}

std::optional<glm::ivec3> findSpawn(const std::filesystem::path& regionFile, const LogSink& log) {
    const SaveOfRegions save = saveOfRegions(std::filesystem::absolute(regionFile).lexically_normal().parent_path());
    const std::filesystem::path path = save.folder / "level.dat";
    std::error_code unreadable;
    if (!std::filesystem::exists(path, unreadable)) return std::nullopt;
    std::string name;  // The errors of reading name the file already.
    try {
        const std::vector<std::uint8_t> file = readWholeFile(path, kMaxChunkBytes);
        name = pathText(path) + ": ";
        const std::optional<Spawn> spawn = parseLevel(file);
        if (spawn && spawn->dimension == save.dimension) return spawn->block;
    } catch (const WorldError& error) {
        if (log) log(name + error.what() + "; the first view is chosen without its spawn");
    }
    return std::nullopt;
}

}  // namespace viewer
