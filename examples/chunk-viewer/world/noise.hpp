// Noise from integer hashes. Positions stay integers until they are inside a lattice cell, so it is as fine at
// 30,000,000 blocks as at the origin.
#pragma once

#include <array>
#include <cstdint>

namespace viewer {

inline std::uint32_t hash(int x, int y, int z) {
    std::uint32_t h = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                      static_cast<std::uint32_t>(z) * 0xC2B2AE3DU;
    h = (h ^ h >> 15) * 0x2C1B3C6DU;
    h = (h ^ h >> 13) * 0x297A2D39U;
    return h ^ h >> 16;
}

/// 0 up to 1.
inline float unitHash(int x, int y, int z) {
    return static_cast<float>(hash(x, y, z) >> 8) / static_cast<float>(1 << 24);
}

inline float blend(float a, float b, float t) {
    return a + (b - a) * t;
}

inline float ease(float t) {
    return t * t * (3.0F - 2.0F * t);
}

/// A lattice turned by the vector (a, b), which hides its axes. Its spacing is 2^shift / |(a, b)| blocks.
struct Octave {
    int a;
    int b;
    int shift;
    int seed;
};

/// Gradient noise, from -1 to 1.
inline float noise(int x, int z, const Octave& octave) {
    static constexpr std::array<float, 10> kCosines{1.31F,  0.54F, -0.54F, -1.31F, -1.31F,
                                                    -0.54F, 0.54F, 1.31F,  1.31F,  0.54F};
    const std::int64_t u = std::int64_t{octave.a} * x + std::int64_t{octave.b} * z + octave.seed * 7919;
    const std::int64_t v = std::int64_t{octave.b} * x - std::int64_t{octave.a} * z + octave.seed * 4271;
    const int size = 1 << octave.shift;
    const float s = static_cast<float>(u & (size - 1)) / static_cast<float>(size);
    const float t = static_cast<float>(v & (size - 1)) / static_cast<float>(size);
    const auto corner = [&](int du, int dv) {
        const std::uint32_t angle =
            hash(static_cast<int>(u >> octave.shift) + du, octave.seed, static_cast<int>(v >> octave.shift) + dv) & 7;
        return kCosines[angle] * (s - static_cast<float>(du)) + kCosines[angle + 2] * (t - static_cast<float>(dv));
    };
    return blend(blend(corner(0, 0), corner(1, 0), ease(s)), blend(corner(0, 1), corner(1, 1), ease(s)), ease(t));
}

/// Value noise, from -1 to 1, on a lattice of 2^shift.
inline float noise(int x, int y, int z, int shift, int seed) {
    const auto fraction = [&](int v) {
        return ease(static_cast<float>(v & ((1 << shift) - 1)) / static_cast<float>(1 << shift));
    };
    const auto row = [&](int dy, int dz) {
        const int cellY = (y >> shift) + dy + seed * 4096;
        const int cellZ = (z >> shift) + dz;
        return blend(unitHash(x >> shift, cellY, cellZ), unitHash((x >> shift) + 1, cellY, cellZ), fraction(x));
    };
    const float value =
        blend(blend(row(0, 0), row(0, 1), fraction(z)), blend(row(1, 0), row(1, 1), fraction(z)), fraction(y));
    return 2.0F * value - 1.0F;
}

}  // namespace viewer
