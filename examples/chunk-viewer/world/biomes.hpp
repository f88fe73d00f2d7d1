// The colours of grass, foliage and water in each biome.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace viewer {

/// An index into LookCells::tints.
enum class Tint : std::uint8_t { Grass, Foliage, Water };
inline constexpr std::size_t kTintCount = 3;

/// Stands for all the game's biomes that look alike.
using Biome = std::uint8_t;
inline constexpr Biome kPlains = 0;

/// Both give kPlains for a biome that they do not know.
Biome biomeNamed(std::string_view name);
Biome biomeNumbered(std::int64_t number);

/// By Tint, as values of LookCells::tints.
std::array<std::uint32_t, kTintCount> biomeTints(Biome biome);

/// In the Nether and the End, the even glow that stands in for sky light, as a level of it.
std::optional<std::uint8_t> biomeGlow(Biome biome);

}  // namespace viewer
