#include "world/palette_entry.hpp"

#include "world/text.hpp"

namespace viewer {
namespace {

void setProperty(std::string_view name, std::string_view text, BlockState& state) {
    if (name == "type" || name == "half") {
        if (text == "top") state.half = BlockState::Half::Top;
        if (text == "double") state.half = BlockState::Half::Both;
    } else if (name == "facing") {
        if (text == "east") state.heading = BlockState::Heading::East;
        if (text == "west") state.heading = BlockState::Heading::West;
        if (text == "south") state.heading = BlockState::Heading::South;
    } else if (name == "waterlogged") {
        state.waterlogged = text == "true" || text == "1";
    } else if (name == "level") {
        state.level = std::min<std::uint8_t>(parseNumber<std::uint8_t>(text).value_or(0), 15);
    } else if (name == "layers") {
        state.layers = std::clamp<std::uint8_t>(parseNumber<std::uint8_t>(text).value_or(1), 1, kSnowLayers);
    }
}

/// Some tools write the properties as commands do: `oak_stairs[half=top,facing=west]`.
void setName(std::string_view text, PaletteEntry& entry) {
    const std::size_t bracket = std::min(text.find('['), text.size());
    entry.name = text.substr(0, bracket);
    for (const std::string_view property : split(text.substr(bracket), "[], ")) {
        const std::size_t equals = property.find('=');
        setProperty(property.substr(0, equals), property.substr(equals + 1), entry.state);
    }
}

}  // namespace

PaletteEntry readPaletteEntry(const Nbt& entry) {
    PaletteEntry result;
    const auto readProperty = [&](std::string_view name, const Nbt& value) {
        if (value.tag() == Tag::String) setProperty(name, value.text(), result.state);
        if (value.isInteger()) setProperty(name, std::to_string(value.integer()), result.state);
    };
    if (entry.tag() == Tag::String) {
        setName(entry.text(), result);
    } else {
        entry.forEachMember([&](std::string_view name, const Nbt& value) {
            // A list of mixed types wraps each string in a compound, under the empty name.
            if (name == "Name" || name == "id" || name.empty()) setName(value.text(), result);
            if (name == "Properties" || name == "properties") value.forEachMember(readProperty);
        });
    }
    if (result.name.empty()) throw WorldError("a palette entry has no name");
    return result;
}

}  // namespace viewer
