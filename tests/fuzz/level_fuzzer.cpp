// Any bytes as a level.dat, plain or compressed: they give a spawn, none, or a WorldError.
#include "world/level_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        (void)viewer::parseLevel({data, size});
    } catch (const viewer::WorldError&) {
    }
    return 0;
}
