#include "samples.hpp"

#include <cmath>

namespace benchmarks {
namespace {

Samples samplesOf(const viewer::World& world) {
    constexpr int kRadiusColumns = 6;
    const glm::dvec3 eye = world.viewpoint().eye / double{terracull::kSectionSize};
    const auto centreX = static_cast<int>(std::floor(eye.x));
    const auto centreZ = static_cast<int>(std::floor(eye.z));

    Samples samples;
    terracull::SectionCells cells;
    for (int z = centreZ - kRadiusColumns; z <= centreZ + kRadiusColumns; ++z) {
        for (int x = centreX - kRadiusColumns; x <= centreX + kRadiusColumns; ++x) {
            const std::optional<viewer::World::Span> span = world.columnSpan(x, z);
            if (!span) continue;
            for (int y = span->min; y <= span->max; ++y) {
                if (world.fill({x, y, z}, cells) != viewer::Content::Surface) continue;
                samples.sections.push_back(cells);
                samples.origins.push_back(glm::ivec3(x, y, z) * terracull::kSectionSize);
            }
        }
    }
    const terracull::Palette palette = world.blocks().palette();
    samples.materials.assign(palette.materials.begin(), palette.materials.end());
    samples.shapes.assign(palette.shapes.begin(), palette.shapes.end());
    return samples;
}

}  // namespace

Samples loadSamples(const std::filesystem::path& path) {
    return samplesOf(viewer::World({.path = path, .tile = !path.empty()}));
}

LookSamples loadLookSamples(const std::filesystem::path& path) {
    const viewer::World world({.path = path, .tile = !path.empty(), .looks = true});
    LookSamples samples{samplesOf(world)};
    samples.sections.resize(samples.plain.origins.size());
    for (std::size_t i = 0; i < samples.sections.size(); ++i) {
        const glm::ivec3 pos = samples.plain.origins[i] / terracull::kSectionSize;
        world.fillLook({pos.x, pos.y, pos.z}, samples.sections[i]);
    }
    const terracull::Palette palette = world.blocks().lookPalette();
    samples.materials.assign(palette.materials.begin(), palette.materials.end());
    samples.shapes.assign(palette.shapes.begin(), palette.shapes.end());
    return samples;
}

}  // namespace benchmarks
