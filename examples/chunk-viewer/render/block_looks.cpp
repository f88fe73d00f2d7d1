#include "render/block_looks.hpp"

#include "render/generated_textures.hpp"
#include "render/shader_constants.hpp"

#include <vector>

namespace viewer {
namespace {

/// Mirrors shaders/looks.glsl.
struct FaceLook {
    Colour colour;
    Colour accent;
    std::uint32_t look;
};
static_assert(sizeof(FaceLook) == 12);

constexpr std::size_t kBytesPerBlock = 2 * sizeof(FaceLook);
constexpr Colour kStemGreen{70, 125, 45, 255};

FaceLook faceLook(const Appearance& block, bool top, Scenery scenery) {
    const Pattern pattern = top ? block.topPattern : block.sidePattern;
    // The game's look has an overlay in its place, which takes the biome's tint.
    const bool turf = scenery == Scenery::Plain && pattern == Pattern::Soil && block.topPattern == Pattern::Grass;

    auto look = static_cast<std::uint32_t>(turf ? kTurfLayer : static_cast<int>(pattern));
    if (block.emissive()) look |= glsl::kLookEmissive;
    if (block.kind == BlockKind::Plant) look |= glsl::kLookPlant;
    if (block.kind == BlockKind::Glass) look |= glsl::kLookGlass;
    if (pattern == Pattern::Water) look |= block.emissive() ? glsl::kLookLava : glsl::kLookWater;
    if (pattern == Pattern::Grass || pattern == Pattern::Leaves || pattern == Pattern::Plant ||
        pattern == Pattern::Fringe)
        look |= glsl::kLookFoliage;
    return {top ? block.top : block.side, turf ? block.top : kStemGreen, look};
}

}  // namespace

BlockLooks::BlockLooks(const BlockTable& blocks, Scenery scenery)
    : blocks_(blocks),
      scenery_(scenery),
      looks_("block looks", kMaxBlockIds * kBytesPerBlock),
      patterns_(makePatternTexture()),
      noise_(makeNoiseTexture()) {}

void BlockLooks::bind() {
    const std::span<const Appearance> added = blocks_.appearances().subspan(uploaded_);
    if (!added.empty()) {
        std::vector<FaceLook> faces;
        for (const Appearance& block : added) {
            faces.push_back(faceLook(block, false, scenery_));
            faces.push_back(faceLook(block, true, scenery_));
        }
        looks_.write(std::span(faces), uploaded_ * kBytesPerBlock);
        uploaded_ += added.size();
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl::kLooksBinding, looks_.name());
    glBindTextureUnit(glsl::kPatternsUnit, patterns_.name());
    glBindTextureUnit(glsl::kNoiseUnit, noise_.name());
}

}  // namespace viewer
