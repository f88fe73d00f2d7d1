// Writes small files of every format that the viewer reads, for tests and as fuzzing seeds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace samples {

/// Bytes are kept in strings, which join with +.
using Data = std::string;

Data big(std::uint64_t value, int byteCount);
Data little32(std::uint32_t value);
void writeFile(const std::filesystem::path& path, const Data& data);

// Each of these is one named member of an NBT compound.
Data nbtByte(const std::string& name, int value);
Data nbtInt(const std::string& name, int value);
Data nbtString(const std::string& name, const std::string& value);
Data nbtBytes(const std::string& name, const Data& value);
Data nbtInts(const std::string& name, const std::vector<int>& values);
Data nbtStrings(const std::string& name, const std::vector<std::string>& values);
Data nbtLongs(const std::string& name, const std::vector<std::uint64_t>& values);
Data nbtCompound(const std::string& name, const Data& members);
/// A list of compounds, each given by its members.
Data nbtList(const std::string& name, const std::vector<Data>& compounds);
/// The members that give a chunk's position.
Data nbtPosition(int x, int z);

/// A value for each of a section's 4,096 cells, by Y * 256 + Z * 16 + X.
using Cells = std::function<unsigned(int)>;

/// The members of a section from before 1.13; a cell is its number * 16 + its data.
Data numberedSection(int y, const Cells& cells);
/// The same in each layout that mods use for numbers of 16 bits.
std::vector<Data> widenedSections(int y, const Cells& cells);
/// A byte array with the low 4, 8 or 16 bits of each cell.
Data packedArray(const std::string& name, int bits, const Cells& cells);
/// A section's member "SkyLight" or "BlockLight".
Data lightArray(const std::string& name, const Cells& levels);
/// A section's member "biomes", from 1.18 on. Its 64 cells go by Y * 16 + Z * 4 + X.
Data biomePalette(const std::vector<std::string>& names, const Cells& cells = {}, int bits = 1);

struct PaletteSection {
    int y = 0;
    std::vector<std::string> names;  ///< Such as "oak_stairs half=top facing=west".
    Cells cells = {};                ///< None: no indices are written.
    int bits = 4;
    Data more = {};  ///< Further members.
};

/// `more` is further members, beside the list of sections.
Data numberedChunk(const std::vector<Data>& sections, bool populated = true, const Data& more = {});
/// In the layout and packing of `dataVersion`.
Data paletteChunk(int dataVersion, const std::vector<PaletteSection>& sections, const std::string& status = "full",
                  const Data& more = {});

Data compress(int scheme, const Data& data);

struct StoredChunk {
    Data payload;
    int scheme = 2;
    int lengthError = 0;
};
/// Chunks by slot, which is Z * 32 + X. The last sector is not padded.
Data regionFile(const std::map<int, StoredChunk>& chunks);

using VoxDictionary = std::map<std::string, std::string>;
struct Voxel {
    std::uint8_t x, y, z, colour;
};
Data voxChunk(const std::string& type, const Data& content);
Data voxDictionary(const VoxDictionary& dictionary);
Data voxModel(int sizeX, int sizeY, int sizeZ, const std::vector<Voxel>& voxels);
/// As Teardown writes one.
Data voxCompressedModel(int sizeX, int sizeY, int sizeZ, const std::vector<Voxel>& voxels);
/// A MATT chunk. Types 0 to 3 are diffuse, metal, glass and emissive.
Data voxOldMaterial(int colour, int type, float weight);
Data voxTransform(int id, int child, const VoxDictionary& frame = {}, int layer = -1,
                  const VoxDictionary& attributes = {});
Data voxGroup(int id, const std::vector<int>& children);
Data voxShape(int id, int model);
Data voxFile(const Data& chunks);

/// One chunk of each layout, with light and biomes.
std::vector<Data> chunkOfEachLayout();
/// A scene that uses every chunk type that today's editor writes and that is read.
Data voxScene();

}  // namespace samples
