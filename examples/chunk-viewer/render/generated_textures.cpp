#include "render/generated_textures.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace viewer {
namespace {

constexpr int kPatternSide = 16;
constexpr int kNoiseSide = 256;

using Rgba = std::array<std::uint8_t, 4>;

std::uint8_t toByte(float value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255.0F));
}

/// -1 to 1.
float whiteNoise(int x, int y, int seed) {
    std::uint32_t h = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                      static_cast<std::uint32_t>(seed + 1) * 0xC2B2AE3DU;
    h = (h ^ (h >> 15)) * 0x2C1B3C6DU;
    h = (h ^ (h >> 12)) * 0x297A2D39U;
    return static_cast<float>(h >> 8) / static_cast<float>(1U << 23) - 1.0F;
}

/// -1 to 1, with features of `cellX` by `cellY` texels. It repeats after `side`. All three are powers of two.
float valueNoise(int x, int y, int cellX, int cellY, int side, int seed) {
    const auto ease = [](int offset, int cell) {
        const float t = static_cast<float>(offset) / static_cast<float>(cell);
        return t * t * (3.0F - 2.0F * t);
    };
    const int left = x & ~(cellX - 1);
    const int bottom = y & ~(cellY - 1);
    const auto row = [&](int at) {
        const float from = whiteNoise(left & (side - 1), at & (side - 1), seed);
        return from + (whiteNoise((left + cellX) & (side - 1), at & (side - 1), seed) - from) * ease(x - left, cellX);
    };
    const float from = row(bottom);
    return from + (row(bottom + cellY) - from) * ease(y - bottom, cellY);
}

struct Texel {
    float brightness = 1.0F;
    bool accent = false;
    bool covered = true;
    bool frame = false;
};

Texel flowerTexel(int x, int y) {
    const float fromHead = std::hypot(static_cast<float>(x) - 7.5F, static_cast<float>(y) - 9.5F);
    if (fromHead < 2.7F) return {fromHead < 1.0F ? 0.55F : 1.15F + 0.2F * whiteNoise(x, y, 0)};
    const bool stem = x == 7 && y < 8;
    const bool leaf = (x > 7 && x < 11 && y == x - 6) || (x < 7 && x > 3 && y == 7 - x);
    // Empty texels take the colour of what is near, which mipmaps blend them with.
    return {stem ? 0.8F : 1.0F, y < 7 || stem, stem || leaf};
}

Texel plantTexel(int x, int y) {
    // Blades fan out from the middle of the root.
    const int blade = static_cast<int>(std::lround((static_cast<float>(x) - 7.5F) / (0.7F + 0.035F * y)));
    const float height = 10.0F + 4.0F * whiteNoise(blade, 0, 1) - 0.5F * static_cast<float>(std::abs(blade));
    const bool covered = std::abs(blade) < 9 && static_cast<float>(y) < (blade % 2 == 0 ? height : 0.3F * height);
    return {0.7F + 0.055F * static_cast<float>(y) + 0.15F * whiteNoise(blade, 1, 1), false, covered};
}

/// The height above which grass hangs over the side of a block.
float fringeEdge(int x) {
    return 11.5F + 1.6F * whiteNoise(x, 0, static_cast<int>(Pattern::Fringe));
}

/// Y is up.
Texel patternTexel(Pattern pattern, int x, int y) {
    const int seed = static_cast<int>(pattern);
    const float grain = whiteNoise(x, y, seed);
    const auto blotch = [&](int cellX, int cellY) { return valueNoise(x, y, cellX, cellY, kPatternSide, seed + 64); };
    switch (pattern) {
        case Pattern::Plain: return {1.0F + 0.04F * grain};
        case Pattern::Stone: return {1.0F + 0.13F * std::round(2.0F * blotch(4, 2)) + 0.07F * grain};
        case Pattern::Soil: return {grain > 0.9F ? 1.5F : 1.0F + 0.2F * blotch(2, 2) + 0.18F * grain};
        case Pattern::Grass: return {1.0F + 0.15F * blotch(2, 2) + 0.2F * grain};
        case Pattern::Bark: return {1.0F + 0.42F * blotch(1, 8) + 0.08F * grain};
        case Pattern::Planks: {
            const bool joint = y % 4 == 0 || x == (y / 4 * 7 + 3) % kPatternSide;
            return {joint ? 0.6F : 1.12F + 0.14F * blotch(8, 1) + 0.03F * grain};
        }
        case Pattern::Leaves:
            return {1.0F + 0.35F * blotch(2, 2) + 0.25F * grain, false, whiteNoise(x, y, 99) > -0.55F};
        case Pattern::Sand: return {1.0F + 0.08F * blotch(4, 2) + 0.14F * grain};
        case Pattern::Bricks: {
            const int along = (x + y / 4 % 2 * 4) % kPatternSide;
            const bool mortar = y % 4 == 0 || along % 8 == 0;
            return {mortar ? 0.6F : 1.18F + 0.15F * whiteNoise(along / 8, y / 4, seed) + 0.08F * grain};
        }
        case Pattern::Water: return {};
        case Pattern::Glass: {
            const bool rim = std::min(x, y) == 0 || std::max(x, y) == kPatternSide - 1;
            return {.frame = rim || (y - x == 7 && x > 2 && x < 6)};
        }
        case Pattern::Plant: return plantTexel(x, y);
        case Pattern::Flower: return flowerTexel(x, y);
        case Pattern::Fringe:
            return {1.0F + 0.15F * blotch(2, 2) + 0.2F * grain, false, static_cast<float>(y) > fringeEdge(x)};
    }
    return {};
}

Texel turfTexel(int x, int y) {
    const float edge = fringeEdge(x);
    if (static_cast<float>(y) > edge) return {patternTexel(Pattern::Grass, x, y).brightness, true};
    const float shade = static_cast<float>(y + 1) > edge ? 0.6F : 1.0F;
    return {shade * patternTexel(Pattern::Soil, x, y).brightness};
}

/// From square layers; `layers` is 0 for a plain 2D texture. glGenerateTextureMipmap would do, but a software driver
/// compiles shaders for it, which delays the first frame.
Texture makeMipmapped(const char* label, std::vector<Rgba> texels, int side, int layers) {
    const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(side)));
    Texture texture = makeTexture({.label = label, .width = side, .height = side, .layers = layers, .levels = levels});
    for (int level = 0; level < levels; ++level, side /= 2) {
        if (layers > 0) {
            glTextureSubImage3D(texture.name(), level, 0, 0, 0, side, side, layers, GL_RGBA, GL_UNSIGNED_BYTE,
                                texels.data());
        } else {
            glTextureSubImage2D(texture.name(), level, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        }
        const auto row = static_cast<std::size_t>(side);
        std::vector<Rgba> halved(side > 1 ? texels.size() / 4 : 0);
        for (std::size_t i = 0; i < halved.size(); ++i) {
            const std::size_t first = 2 * i / row * 2 * row + 2 * i % row;
            for (std::size_t c = 0; c < halved[i].size(); ++c) {
                const int sum =
                    texels[first][c] + texels[first + 1][c] + texels[first + row][c] + texels[first + row + 1][c];
                halved[i][c] = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        }
        texels = std::move(halved);
    }
    return texture;
}

}  // namespace

Texture makePatternTexture() {
    constexpr int kLayers = kTurfLayer + 1;
    std::vector<Rgba> texels;
    for (int layer = 0; layer < kLayers; ++layer) {
        for (int y = 0; y < kPatternSide; ++y) {
            for (int x = 0; x < kPatternSide; ++x) {
                const Texel t = layer == kTurfLayer ? turfTexel(x, y) : patternTexel(static_cast<Pattern>(layer), x, y);
                texels.push_back({toByte(t.brightness / 2.0F), toByte(t.accent), toByte(t.frame), toByte(t.covered)});
            }
        }
    }
    // Averaging coverage closes the holes of distant leaves and thins distant grass away, so neither sparkles.
    Texture texture = makeMipmapped("block patterns", std::move(texels), kPatternSide, kLayers);
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    return texture;
}

Texture makeNoiseTexture() {
    const auto octave = [](int x, int y, int cell, int seed) { return valueNoise(x, y, cell, cell, kNoiseSide, seed); };
    std::vector<Rgba> texels;
    texels.reserve(std::size_t{kNoiseSide} * kNoiseSide);
    for (int y = 0; y < kNoiseSide; ++y) {
        for (int x = 0; x < kNoiseSide; ++x) {
            const float fractal = 0.26F * octave(x, y, 32, 0) + 0.15F * octave(x + 5, y + 9, 16, 1) +
                                  0.08F * octave(x + 3, y + 2, 8, 2) + 0.04F * octave(x + 1, y + 3, 4, 3);
            texels.push_back({toByte(0.5F + fractal), toByte(0.5F + 0.5F * octave(x, y, 8, 4)),
                              toByte(0.5F + 0.5F * octave(x + 4, y + 4, 8, 5)), 0});
        }
    }
    Texture texture = makeMipmapped("noise", std::move(texels), kNoiseSide, 0);
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return texture;
}

}  // namespace viewer
