// Any bytes as the NBT of a chunk: they decode, with light and biomes, or give a WorldError.
#include "fuzz_table.hpp"
#include "world/chunk_decoder.hpp"

namespace {

/// At heights within, above and below whatever the chunk stored.
void readLook(const viewer::ColumnLook& look) {
    for (int y = (viewer::kMinSectionY - 4) * 16; y < (viewer::kMaxSectionY + 4) * 16; y += 5) {
        [[maybe_unused]] const volatile auto light = look.light.row(y, 15)[15];
        [[maybe_unused]] const volatile auto tint = viewer::biomeTints(look.biomes.at(15, y, 15))[0];
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        const viewer::Column column = viewer::decodeChunk({data, size}, fuzzTable(), true).column;
        if (column.look) readLook(*column.look);
    } catch (const viewer::WorldError&) {
    }
    return 0;
}
