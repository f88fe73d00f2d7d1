#include "samples.hpp"

#include "world/world.hpp"

#include <cmath>

namespace benchmarks {

Samples loadSamples(const std::filesystem::path& path) {
    constexpr int kRadiusColumns = 6;
    const viewer::World world({.path = path, .tile = !path.empty()});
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

}  // namespace benchmarks
