// Any bytes as a region file: each chunk decodes or gives a WorldError.
#include "fuzz_table.hpp"
#include "world/region_file.hpp"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto read = [&](std::uint64_t offset, std::uint64_t count) {
        const std::uint64_t first = std::min<std::uint64_t>(offset, size);
        return std::vector<std::uint8_t>(data + first, data + first + std::min<std::uint64_t>(count, size - first));
    };
    const viewer::RegionFile region(read);
    // Chunks do not affect each other, so a few find what all would.
    constexpr int kChunks = 4;
    constexpr std::uint64_t kExternalOffset = 8192 + 5;
    for (int x = 0; x < kChunks; ++x) {
        try {
            const bool looks = x % 2 == 0;
            if (region.has({x, 0}))
                (void)region.load(
                    {x, 0}, fuzzTable(), [&] { return read(kExternalOffset, size); }, looks);
        } catch (const viewer::WorldError&) {
        }
    }
    return 0;
}
