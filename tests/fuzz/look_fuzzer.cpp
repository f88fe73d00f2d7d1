// Any bytes as the NBT of a chunk in a world with looks: its sections fill and mesh, near and far, with light and
// tints.
#include "world/world.hpp"

#include <fstream>
#include <random>

namespace {

class ScratchRegion {
public:
    ~ScratchRegion() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    /// One uncompressed chunk, at (0, 0).
    void write(const std::uint8_t* data, std::size_t size) const {
        std::string start(8192, '\0');
        start[2] = 2;
        for (int shift = 24; shift >= 0; shift -= 8) start += static_cast<char>((size + 1) >> shift);
        std::ofstream(path, std::ios::binary) << start << '\3' << std::string(data, data + size);
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("look_fuzzer_" + std::to_string(std::random_device()()) + ".mca");
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const ScratchRegion region;
    static const auto cells = std::make_unique<viewer::LookCells>();
    region.write(data, size);
    const viewer::World world({.path = region.path, .looks = true});
    const std::optional<viewer::World::Span> span = world.columnSpan(0, 0);
    if (!span) return 0;
    // Each input takes one level and one end of the column, which keeps a run short.
    const int level = static_cast<int>(size % 3);
    const int y = size / 3 % 2 == 0 ? span->max : span->min;
    if (world.fillLook({0, y >> level, 0, level}, *cells) < viewer::Content::Buried) return 0;
    const std::array<const terracull::SectionChannels*, 3> tints{&cells->tints[0], &cells->tints[1], &cells->tints[2]};
    (void)terracull::meshSection(cells->blocks, world.blocks().lookPalette(),
                                 {.smoothLight = &cells->light, .tints = tints});
    return 0;
}
