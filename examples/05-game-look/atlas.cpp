// Paints the tiles, so that the example needs no picture file.
#include "world.hpp"

#include <glad/gl.h>
#include <glm/vec4.hpp>

#include <vector>

namespace {

constexpr int kTileSide = 16;
constexpr int kTileCount = kTuftTile + 1;

/// `y` runs upward. A clear texel keeps its tile's colour, which the mipmaps mix in.
glm::vec4 texelOf(Tile tile, int x, int y) {
    const float grain = 0.8F + 0.2F * static_cast<float>(scramble(x + tile * kTileSide, y) % 8) / 7.0F;
    const auto ragged = static_cast<int>(scramble(x, tile) % 8);
    const bool mortar = y % 8 == 0 || (x + y / 8 * 4) % 8 == 0;
    const glm::vec3 wood = grain * glm::vec3(0.58F, 0.42F, 0.28F);
    switch (tile) {
        case kStoneTile: return {glm::vec3(grain * (mortar ? 0.48F : 0.68F)), 1};
        case kSoilTile: return {wood, 1};
        case kTurfTile: return {glm::vec3(grain), 1};
        case kFringeTile: return {glm::vec3(grain), y >= 10 + ragged / 2};
        case kWaterTile: return {grain * glm::vec3(0.2F, 0.45F, 0.85F), 0.6F};
        case kTorchTile: return {y < 9 ? wood : glm::vec3(1.0F, grain, 0.5F), x >= 7 && x <= 8 && y < 13};
        case kReedTile: return {glm::vec3(y % 5 == 0 ? 0.65F : grain), x % 5 >= 2 && x % 5 <= 3};
        case kTuftTile: return {glm::vec3(0.85F * grain), y < (x % 2 == 0 ? 7 + ragged : ragged)};
    }
    return {};
}

}  // namespace

unsigned createAtlas() {
    constexpr int kWidth = kTileCount * kTileSide;
    std::vector<glm::vec4> texels;
    for (int y = 0; y < kTileSide; ++y) {
        for (int x = 0; x < kWidth; ++x) texels.push_back(texelOf(static_cast<Tile>(x / kTileSide), x % kTileSide, y));
    }
    // The last level has one texel for each tile, and no level is filtered across texels, so tiles never mix.
    constexpr int kLevels = 5;
    GLuint atlas = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &atlas);
    glTextureStorage2D(atlas, kLevels, GL_RGBA8, kWidth, kTileSide);
    glTextureSubImage2D(atlas, 0, 0, 0, kWidth, kTileSide, GL_RGBA, GL_FLOAT, texels.data());
    glGenerateTextureMipmap(atlas);
    glTextureParameteri(atlas, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTextureParameteri(atlas, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return atlas;
}
