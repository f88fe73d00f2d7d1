#pragma once

#include <terracull/mesh.hpp>

namespace benchmarks {

/// The baseline: one quad for each visible face, with the rules and occlusion of meshSection()'s default options.
/// It trusts the palette.
terracull::SectionMesh meshPerFace(const terracull::SectionCells& blocks, const terracull::Palette& palette);

}  // namespace benchmarks
