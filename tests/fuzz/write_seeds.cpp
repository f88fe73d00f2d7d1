// Writes a first corpus for each fuzzer into the folder given.
#include "samples.hpp"

namespace {

using namespace samples;

std::vector<Data> seedChunks() {
    std::vector<Data> chunks = chunkOfEachLayout();
    for (const Data& section : widenedSections(0, [](int i) { return i % 5 == 0 ? 5000U * 16 : 78U * 16 + i % 3; }))
        chunks.push_back(numberedChunk({section}, true, nbtPosition(0, 0)));
    // With few arrays, most mutations fall on the structure.
    const Data biomes = biomePalette({"swamp", "basalt_deltas"}, [](int i) { return i % 2U; });
    for (const char* block : {"water level=9", "snow layers=7", "conduit", "oak_stairs[facing=west]", "lava", "fern"}) {
        chunks.push_back(paletteChunk(3955, {{.y = -1, .names = {"grass_block"}, .more = biomes}, {0, {block}}}, "full",
                                      nbtByte("isLightOn", 1) + nbtPosition(1, 0) + nbtInt("yPos", -4)));
    }
    return chunks;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::filesystem::path corpus = argv[1];
    int count = 0;
    for (const Data& chunk : seedChunks()) {
        const int scheme = count % 4 + 1;
        const std::string name = "seed" + std::to_string(++count);
        const StoredChunk stored{compress(scheme, chunk), scheme};
        writeFile(corpus / "nbt" / name, chunk);
        // Its length chooses what the look fuzzer fills, and bytes after the NBT are ignored.
        for (int more = 0; more < 6; ++more)
            writeFile(corpus / "look" / (name + "-" + std::to_string(more)), chunk + Data(more, '\0'));
        Data region = regionFile({{0, stored}, {1, {"", scheme + 128}}, {2, stored}});
        if (count % 2 == 0) region.resize((region.size() + 7) / 8 * 8);
        writeFile(corpus / "region" / name, region);
    }
    for (const Data& spawn :
         {nbtInt("SpawnX", 1) + nbtInt("SpawnY", 64) + nbtInt("SpawnZ", -3),
          nbtCompound("spawn", nbtInts("pos", {1, 64, -3}) + nbtString("dimension", "minecraft:the_end"))}) {
        for (const int scheme : {1, 3})
            writeFile(corpus / "level" / ("seed" + std::to_string(++count)),
                      compress(scheme, nbtCompound("", nbtCompound("Data", spawn))));
    }
    writeFile(corpus / "vox" / "scene", voxScene());
    writeFile(corpus / "vox" / "model", voxFile(voxModel(2, 2, 2, {{1, 1, 1, 9}}) + voxOldMaterial(9, 2, 0.5F)));
    writeFile(corpus / "vox" / "compressed", voxFile(voxCompressedModel(2, 3, 4, {{1, 2, 3, 9}})));
    writeFile(corpus / "rules" / "seed",
              "glass #10203040/506070 grass/soil mod:* #why\n700 = {dye}_wool snow\n5000 = lava\nplant - - 700\n"
              "is snow mod:a\nis lava snow\nis grass_tinted *a*\nis scattered kelp\nis waterlogged mod:a\n");
}
