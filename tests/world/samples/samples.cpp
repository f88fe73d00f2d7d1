#include "samples.hpp"

#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <sstream>

namespace samples {
namespace {

Data member(int type, const std::string& name) {
    return big(type, 1) + big(name.size(), 2) + name;
}

Data paletteEntry(const std::string& description) {
    std::istringstream words(description);
    std::string name;
    words >> name;
    Data properties;
    for (std::string word; words >> word;)
        properties += nbtString(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    return nbtString("Name", name) + (properties.empty() ? "" : nbtCompound("Properties", properties));
}

/// Bit by bit, unlike the reader.
std::vector<std::uint64_t> packIndices(const PaletteSection& section, bool padded, int count = 4096) {
    std::vector<std::uint64_t> longs;
    std::size_t position = 0;
    for (int cell = 0; cell < count; ++cell) {
        if (padded && position % 64 + section.bits > 64) position += 64 - position % 64;
        const std::uint64_t index = section.cells(cell);
        for (int bit = 0; bit < section.bits; ++bit, ++position) {
            if (position % 64 == 0) longs.push_back(0);
            longs.back() |= (index >> bit & 1) << position % 64;
        }
    }
    return longs;
}

Data lz4Blocks(const Data& data) {
    constexpr std::size_t kBlockBytes = 1024;
    Data out;
    for (std::size_t first = 0; first < data.size(); first += kBlockBytes) {
        const Data plain = data.substr(first, kBlockBytes);
        Data block(2 * kBlockBytes, '\0');
        block.resize(LZ4_compress_default(plain.data(), block.data(), static_cast<int>(plain.size()),
                                          static_cast<int>(block.size())));
        const bool raw = first / kBlockBytes % 2 == 1;
        if (raw) block = plain;
        out += "LZ4Block" + big(raw ? 0x10 : 0x20, 1) + little32(block.size()) + little32(plain.size()) +
               little32(XXH32(plain.data(), plain.size(), 0x9747B28C) & 0x0FFFFFFF);
        out += block;
    }
    return out + "LZ4Block\x10" + Data(12, '\0');
}

}  // namespace

Data big(std::uint64_t value, int byteCount) {
    Data out;
    for (int i = byteCount - 1; i >= 0; --i) out += static_cast<char>(value >> 8 * i);
    return out;
}

Data little32(std::uint32_t value) {
    const Data bytes = big(value, 4);
    return {bytes.rbegin(), bytes.rend()};
}

void writeFile(const std::filesystem::path& path, const Data& data) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << data;
}

Data nbtByte(const std::string& name, int value) {
    return member(1, name) + big(value, 1);
}

Data nbtInt(const std::string& name, int value) {
    return member(3, name) + big(value, 4);
}

Data nbtString(const std::string& name, const std::string& value) {
    return member(8, name) + big(value.size(), 2) + value;
}

Data nbtBytes(const std::string& name, const Data& value) {
    return member(7, name) + big(value.size(), 4) + value;
}

Data nbtInts(const std::string& name, const std::vector<int>& values) {
    Data out = member(11, name) + big(values.size(), 4);
    for (const int value : values) out += big(value, 4);
    return out;
}

Data nbtStrings(const std::string& name, const std::vector<std::string>& values) {
    Data out = member(9, name) + big(8, 1) + big(values.size(), 4);
    for (const std::string& value : values) out += big(value.size(), 2) + value;
    return out;
}

Data nbtLongs(const std::string& name, const std::vector<std::uint64_t>& values) {
    Data out = member(12, name) + big(values.size(), 4);
    for (const std::uint64_t value : values) out += big(value, 8);
    return out;
}

Data nbtCompound(const std::string& name, const Data& members) {
    return member(10, name) + members + '\0';
}

Data nbtList(const std::string& name, const std::vector<Data>& compounds) {
    Data out = member(9, name) + big(compounds.empty() ? 0 : 10, 1) + big(compounds.size(), 4);
    for (const Data& members : compounds) out += members + '\0';
    return out;
}

Data numberedSection(int y, const Cells& cells) {
    Data low;
    Data high;
    Data data;
    for (int i = 0; i < 4096; i += 2) {
        const unsigned even = cells(i);
        const unsigned odd = cells(i + 1);
        low += big(even >> 4, 1) + big(odd >> 4, 1);
        high += big(even >> 12 | odd >> 12 << 4, 1);
        data += big((even & 15) | (odd & 15) << 4, 1);
    }
    const bool needsHigh = high != Data(2048, '\0');
    return nbtByte("Y", y) + nbtBytes("Blocks", low) + nbtBytes("Data", data) +
           (needsHigh ? nbtBytes("Add", high) : "");
}

Data nbtPosition(int x, int z) {
    return nbtInt("xPos", x) + nbtInt("zPos", z);
}

Data packedArray(const std::string& name, int bits, const Cells& cells) {
    Data bytes;
    for (int i = 0; i < 4096; i += bits == 4 ? 2 : 1)
        bytes += bits == 4 ? big((cells(i) & 15) | cells(i + 1) << 4, 1) : big(cells(i), bits / 8);
    return nbtBytes(name, bytes);
}

std::vector<Data> widenedSections(int y, const Cells& cells) {
    const auto from = [&](int shift) { return [&cells, shift](int i) { return cells(i) >> shift; }; };
    const Data narrow = numberedSection(y, [&](int i) { return cells(i) & 0xFFFF; });
    const Data wide = nbtByte("Y", y) + packedArray("Blocks16", 16, from(4));
    std::vector<int> palette(20, 0);  // So that indices need both of their arrays.
    std::vector<unsigned> indices;
    for (int i = 0; i < 4096; ++i) {
        indices.push_back(std::find(palette.begin(), palette.end(), static_cast<int>(cells(i))) - palette.begin());
        if (indices.back() == palette.size()) palette.push_back(static_cast<int>(cells(i)));
    }
    return {narrow + packedArray("Add2", 4, from(16)),
            narrow + packedArray("BlocksB2Hi", 4, from(16)) + packedArray("Data1High", 4, from(0)),
            wide + packedArray("Data", 4, cells),
            wide + packedArray("Data16", 16, [&](int i) { return (cells(i) & 15) | 0x120; }),
            numberedSection(y, [&](int i) { return indices[i]; }) + nbtInts("Palette", palette)};
}

Data lightArray(const std::string& name, const Cells& levels) {
    return packedArray(name, 4, levels);
}

Data biomePalette(const std::vector<std::string>& names, const Cells& cells, int bits) {
    const Data indices = cells ? nbtLongs("data", packIndices({.cells = cells, .bits = bits}, true, 64)) : "";
    return nbtCompound("biomes", nbtStrings("palette", names) + indices);
}

Data numberedChunk(const std::vector<Data>& sections, bool populated, const Data& more) {
    return nbtCompound("", nbtCompound("Level", nbtByte("TerrainPopulated", populated ? 1 : 0) +
                                                    nbtList("Sections", sections) + more));
}

Data paletteChunk(int dataVersion, const std::vector<PaletteSection>& sections, const std::string& status,
                  const Data& more) {
    const bool flat = dataVersion >= 2844;
    std::vector<Data> compounds;
    for (const PaletteSection& section : sections) {
        std::vector<Data> entries(section.names.size());
        std::transform(section.names.begin(), section.names.end(), entries.begin(), paletteEntry);
        Data blocks = entries.empty() ? "" : nbtList(flat ? "palette" : "Palette", entries);
        if (section.cells) blocks += nbtLongs(flat ? "data" : "BlockStates", packIndices(section, dataVersion >= 2529));
        compounds.push_back((flat && !blocks.empty() ? nbtCompound("block_states", blocks) : blocks) +
                            (section.y == static_cast<std::int8_t>(section.y) ? nbtByte : nbtInt)("Y", section.y) +
                            section.more);
    }
    const Data body = nbtString("Status", status) + nbtList(flat ? "sections" : "Sections", compounds) + more;
    // The version comes last, as it may in a real file.
    return nbtCompound("", (flat ? body : nbtCompound("Level", body)) + nbtInt("DataVersion", dataVersion));
}

Data compress(int scheme, const Data& data) {
    if (scheme == 3) return data;
    if (scheme == 4) return lz4Blocks(data);
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    Data out(libdeflate_gzip_compress_bound(compressor, data.size()), '\0');
    const auto deflate = scheme == 1 ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    out.resize(deflate(compressor, data.data(), data.size(), out.data(), out.size()));
    libdeflate_free_compressor(compressor);
    return out;
}

Data regionFile(const std::map<int, StoredChunk>& chunks) {
    constexpr std::size_t kSector = 4096;
    Data file(2 * kSector, '\0');
    for (const auto& [slot, chunk] : chunks) {
        file.resize((file.size() + kSector - 1) / kSector * kSector);
        const std::size_t sectors = (chunk.payload.size() + 5 + kSector - 1) / kSector;
        file.replace(slot * 4, 4, big(file.size() / kSector, 3) + big(std::min<std::size_t>(sectors, 255), 1));
        file += big(chunk.payload.size() + 1 + chunk.lengthError, 4) + big(chunk.scheme, 1) + chunk.payload;
    }
    return file;
}

Data voxChunk(const std::string& type, const Data& content) {
    return type + little32(content.size()) + little32(0) + content;
}

Data voxDictionary(const VoxDictionary& dictionary) {
    Data out = little32(dictionary.size());
    for (const auto& [key, value] : dictionary)
        out.append(little32(key.size())).append(key).append(little32(value.size())).append(value);
    return out;
}

Data voxModel(int sizeX, int sizeY, int sizeZ, const std::vector<Voxel>& voxels) {
    Data list = little32(voxels.size());
    for (const Voxel& v : voxels) list += big(v.x, 1) + big(v.y, 1) + big(v.z, 1) + big(v.colour, 1);
    return voxChunk("SIZE", little32(sizeX) + little32(sizeY) + little32(sizeZ)) + voxChunk("XYZI", list);
}

Data voxCompressedModel(int sizeX, int sizeY, int sizeZ, const std::vector<Voxel>& voxels) {
    Data cells(sizeX * sizeY * sizeZ, '\0');
    for (const Voxel& v : voxels) cells[(v.z * sizeY + v.y) * sizeX + v.x] = static_cast<char>(v.colour);
    const Data size = little32(sizeX) + little32(sizeY) + little32(sizeZ);
    return voxChunk("SIZE", size) + voxChunk("TDCZ", size + compress(2, cells));
}

Data voxOldMaterial(int colour, int type, float weight) {
    return voxChunk("MATT",
                    little32(colour) + little32(type) + little32(std::bit_cast<std::uint32_t>(weight)) + little32(0));
}

Data voxTransform(int id, int child, const VoxDictionary& frame, int layer, const VoxDictionary& attributes) {
    return voxChunk("nTRN", little32(id) + voxDictionary(attributes) + little32(child) + little32(-1) +
                                little32(layer) + little32(1) + voxDictionary(frame));
}

Data voxGroup(int id, const std::vector<int>& children) {
    Data content = little32(id) + voxDictionary({}) + little32(children.size());
    for (const int child : children) content += little32(child);
    return voxChunk("nGRP", content);
}

Data voxShape(int id, int model) {
    return voxChunk("nSHP", little32(id) + voxDictionary({}) + little32(1) + little32(model) + voxDictionary({}));
}

Data voxFile(const Data& chunks) {
    return "VOX " + little32(150) + "MAIN" + little32(0) + little32(chunks.size()) + chunks;
}

std::vector<Data> chunkOfEachLayout() {
    const Cells stripes = [](int i) { return static_cast<unsigned>(i % 3); };
    const std::vector<std::string> names{
        "minecraft:air", "stone",         "oak_stairs half=top facing=west waterlogged=true",
        "water level=3", "snow layers=2", "kelp"};
    const Data light = lightArray("SkyLight", stripes) + lightArray("BlockLight", stripes);
    const Data biomes = biomePalette({"minecraft:swamp", "desert", "mod:moor"}, stripes, 2);
    const Data lit = nbtByte("isLightOn", 1);
    return {numberedChunk({numberedSection(1, [](int i) { return i % 3 == 0 ? 700U * 16 : 53U * 16 + 5; }) + light},
                          true, nbtBytes("Biomes", Data(256, 6))),
            paletteChunk(1631, {{0, names, stripes, 5, light}}, "full", nbtInts("Biomes", std::vector(256, 6))),
            paletteChunk(2566, {{.y = -1, .more = light}, {2, names, stripes, 5}}, "full",
                         lit + nbtInts("Biomes", std::vector(1024, 6))),
            paletteChunk(3955, {{-4, {"mod:rock"}}, {3, names, stripes, 4, light + biomes}}, "minecraft:full", lit)};
}

Data voxScene() {
    Data palette;
    for (int i = 0; i < 256; ++i) palette += big(i, 1) + "\x20\x30\xFF";
    return voxFile(
        voxModel(4, 2, 2, {{0, 0, 0, 1}, {3, 1, 1, 2}, {2, 0, 1, 3}}) + voxTransform(0, 1, {{"_t", "100 0 0"}}) +
        voxGroup(1, {2, 3, 4, 5}) + voxTransform(2, 6, {{"_t", "0 10 20"}}) +
        voxTransform(3, 6, {{"_t", "0 -10 0"}, {"_r", "17"}}) + voxTransform(4, 6, {{"_t", "30 0 0"}}, 7) +
        voxTransform(5, 6, {{"_t", "40 0 0"}}, 0, {{"_hidden", "1"}}) + voxShape(6, 0) +
        voxChunk("LAYR", little32(7) + voxDictionary({{"_hidden", "1"}}) + little32(-1)) + voxChunk("RGBA", palette) +
        voxChunk("MATL", little32(2) + voxDictionary({{"_type", "_glass"}, {"_trans", "0.5"}})) +
        voxChunk("MATL", little32(3) + voxDictionary({{"_type", "_emit"}})) + voxChunk("rCAM", "unknown"));
}

}  // namespace samples
