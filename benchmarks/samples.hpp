#pragma once

#include <terracull/mesh.hpp>

#include "world/world.hpp"

#include <filesystem>

namespace benchmarks {

/// Sections of one world, with a copy of the palette that they need.
struct Samples {
    std::vector<terracull::SectionCells> sections;
    std::vector<glm::ivec3> origins;  ///< Of each section, in blocks.
    std::vector<terracull::Material> materials;
    std::vector<terracull::Shape> shapes;
};

/// Every section that is neither empty nor buried, in the columns around a world's first view.
/// An empty path is the built-in world.
Samples loadSamples(const std::filesystem::path& path);

/// The same sections with the light and biomes that the world stores, and in the blocks of a game's look.
struct LookSamples {
    Samples plain;
    std::vector<viewer::LookCells> sections;
    std::vector<terracull::Material> materials;
    std::vector<terracull::Shape> shapes;
};

LookSamples loadLookSamples(const std::filesystem::path& path);

}  // namespace benchmarks
