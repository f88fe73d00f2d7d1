// Writes a first corpus for each fuzzer into the folder given.
#include "samples.hpp"

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::filesystem::path corpus = argv[1];
    int scheme = 0;
    for (const samples::Data& chunk : samples::chunkOfEachLayout()) {
        const std::string name = "seed" + std::to_string(++scheme);
        const samples::Data stored = samples::compress(scheme, chunk);
        samples::writeFile(corpus / "nbt" / name, chunk);
        samples::writeFile(corpus / "region" / name,
                           samples::regionFile({{0, {stored, scheme}}, {1, {"", scheme + 128}}}));
    }
    samples::writeFile(corpus / "vox" / "scene", samples::voxScene());
    samples::writeFile(corpus / "vox" / "model", samples::voxFile(samples::voxModel(2, 2, 2, {{1, 1, 1, 9}})));
}
