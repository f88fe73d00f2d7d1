// Any bytes as a region file: each chunk decodes or gives a WorldError.
#include "fuzz_table.hpp"
#include "world/region_file.hpp"

#include <algorithm>
#include <utility>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto read = [&](std::uint64_t offset, std::uint64_t count) {
        const std::uint64_t first = std::min<std::uint64_t>(offset, size);
        return std::vector<std::uint8_t>(data + first, data + first + std::min<std::uint64_t>(count, size - first));
    };
    // Some files seem to be saved once, just after they are opened.
    const auto stamp = [opened = false, size]() mutable {
        return std::exchange(opened, true) && size % 8 == 0 ? 1U : 0U;
    };
    const viewer::RegionFile region(read, stamp);
    // A few chunks find what all would.
    constexpr int kChunks = 4;
    constexpr std::uint64_t kExternalOffset = 8192 + 5;
    for (int x = 0; x < kChunks; ++x) {
        try {
            const bool looks = x % 2 == 0;
            if (region.has({x, 0}))
                (void)region.load(
                    {x, 0}, fuzzTable(), [&](glm::ivec2) { return read(kExternalOffset, size); }, looks);
        } catch (const viewer::WorldError&) {
        }
    }
    return 0;
}
