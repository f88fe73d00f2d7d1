// Reads the spawn point from a save's level.dat.
#pragma once

#include "world/block_table.hpp"
#include "world/byte_reader.hpp"

#include <glm/vec3.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace viewer {

struct Spawn {
    glm::ivec3 block{0};
    std::string dimension = "overworld";  ///< Without "minecraft:".
};

/// `file` is NBT, as gzip or plain. None if it names no spawn. Throws WorldError.
std::optional<Spawn> parseLevel(Bytes file);

/// The spawn of the save that holds `regionFile`, if it is in that file's dimension. A level.dat that cannot be read is
/// logged and gives none.
std::optional<glm::ivec3> findSpawn(const std::filesystem::path& regionFile, const LogSink& log);

}  // namespace viewer
