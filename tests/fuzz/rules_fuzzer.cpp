// Any bytes as a file of block rules: they give a WorldError, or a table whose blocks all have a look.
#include "world/byte_reader.hpp"
#include "world/look_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        viewer::BlockTable table(viewer::asText({data, size}));
        for (const char* name : {"water", "lava", "snow", "kelp", "grass_block", "mod:a"}) {
            table.looks().usual(table.named(name));
            table.looks().unusual(name, {.waterlogged = true, .level = 3, .layers = 8});
        }
        for (const int number : {8, 78, 700, 5000}) table.looks().unusual(number, 13);
    } catch (const viewer::WorldError&) {
    }
    return 0;
}
