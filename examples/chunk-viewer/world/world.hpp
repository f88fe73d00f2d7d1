// A source of blocks: a Minecraft save, a MagicaVoxel file or the built-in world. See docs/worlds.md.
// Threads: every member may be called on any number of threads at once.
#pragma once

#include "world/block_table.hpp"
#include "world/world_error.hpp"

#include <terracull/mesh.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace viewer {

inline constexpr int kMaxOffsetBlocks = 30'000'000;

struct WorldOptions {
    std::filesystem::path path = {};        ///< Empty: the built-in world.
    std::string dimension = "overworld";    ///< Or "nether", "end", "namespace:name" or a folder such as "DIM7".
    std::filesystem::path blockTable = {};  ///< A file of rules that override the built-in ones.
    bool tile = false;                      ///< Repeats the largest fully generated rectangle, mirrored, without end.
    glm::ivec3 offset{0};                   ///< In blocks, multiples of 16. All of World's coordinates include it.
    LogSink log = {};                       ///< Is told of damaged chunks and unknown blocks, once each.
    /// Keeps light, biomes and finer block states for World::fillLook(). It never changes what World::fill() gives.
    bool looks = false;
};

/// What meshSection() needs for a game's look. It is over 100 KiB, so keep one for each thread.
struct LookCells {
    terracull::SectionCells blocks;  ///< Ids of BlockTable::lookPalette().
    /// Sky light in byte 0 and block light in byte 1, each as 17 times its level of 0 to 15.
    terracull::SectionChannels light;
    /// Of grass, foliage and water, as Material::tint counts them: sRGB in bytes 0 to 2, and 255 in byte 3.
    std::array<terracull::SectionChannels, 3> tints;
};

/// What World::fill() found. The cells mean something only for Buried and Surface.
enum class Content : std::uint8_t {
    Nothing,        ///< No block, at this level or any finer one.
    NothingCoarse,  ///< No block at this level, but a finer level may have some.
    Buried,         ///< Solid cubes throughout, shell included: no faces unless meshed `closed`. Finer levels may have.
    Surface,        ///< Worth meshing.
};

/// Inclusive, in level 0 sections. No block lies outside it, except those set by World::setBlock().
struct Extent {
    glm::ivec3 min{0};
    glm::ivec3 max{0};
    bool endless = false;  ///< Along X and Z, where min and max are then the limits of a section key.
};

struct Viewpoint {
    glm::dvec3 eye{0.0};
    glm::dvec3 lookAt{0.0};
};

/// Opening reads headers only; chunks are decoded on demand into a cache of bounded size.
class World {
public:
    /// Throws WorldError.
    explicit World(const WorldOptions& options = {});
    ~World();

    [[nodiscard]] BlockTable& blocks() const;

    /// Writes a section and its shell, at any level. Above the world and beyond its edges is air; under a level 0
    /// section at the bottom of a Minecraft or built-in world is stone, so that it has no bottom faces.
    /// Neighbouring columns share decoded chunks, so go column by column.
    Content fill(const terracull::SectionPos& pos, terracull::SectionCells& cells) const;
    /// The same, with light, tints, fluids and scattered plants. Without WorldOptions::looks all is in
    /// daylight on the plains, and every block in its usual state.
    Content fillLook(const terracull::SectionPos& pos, LookCells& cells) const;

    /// Along Y this is a bound known without decoding, and so a generous one for a Minecraft world.
    [[nodiscard]] Extent extent() const;
    /// The lowest and highest level 0 section with a block in column (x, z) of sections; none if it is empty.
    /// Loop over this rather than over extent().
    struct Span {
        int min = 0;
        int max = 0;
    };
    [[nodiscard]] std::optional<Span> columnSpan(int sectionX, int sectionZ) const;

    [[nodiscard]] BlockId blockAt(const glm::ivec3& block) const;
    /// The Y just above a column's highest cube (ground, water, leaves or glass); none if it has no cube.
    [[nodiscard]] std::optional<int> surfaceHeight(int blockX, int blockZ) const;
    /// A good first view, from open air. The first call may decode every chunk to find one.
    [[nodiscard]] Viewpoint viewpoint() const;

    /// In memory only. Remesh the sections of every level whose cells or shell hold the block.
    void setBlock(const glm::ivec3& block, BlockId id);

    /// Damaged chunks met so far. They read as empty.
    [[nodiscard]] std::uint64_t damagedChunks() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct WorldCounts {
    bool vox = false;            ///< A .vox file has the last two counts, a Minecraft world the first four.
    std::uint64_t chunks = 0;    ///< Stored and readable, whatever their status.
    std::uint64_t sections = 0;  ///< Holding a block other than air.
    std::uint64_t blocks = 0;    ///< Other than air, cave_air, void_air and number 0.
    std::uint64_t damagedChunks = 0;
    std::uint64_t models = 0;
    std::uint64_t modelVoxels = 0;
};

/// Decodes the whole of `options.path`. Throws WorldError.
WorldCounts countWorld(const WorldOptions& options, unsigned threads);

}  // namespace viewer
