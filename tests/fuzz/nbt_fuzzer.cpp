// Any bytes as the NBT of a chunk: they decode or give a WorldError.
#include "fuzz_table.hpp"
#include "world/chunk_decoder.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        viewer::decodeChunk({data, size}, fuzzTable());
    } catch (const viewer::WorldError&) {
    }
    return 0;
}
