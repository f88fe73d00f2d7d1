#include "world/numbered_section.hpp"

namespace viewer {
namespace {

/// Calls visit(cell, value) for an array of 4, 8 or 16 bits a cell, if there is one.
template <std::size_t Bits, typename Visit>
void forEachPacked(const std::optional<Nbt>& array, Visit visit) {
    if (!array) return;
    constexpr std::size_t kBytes = kSectionBlocks * Bits / 8;
    const Bytes bytes = array->array(Tag::ByteArray);
    if (bytes.size() != kBytes) {
        throw WorldError("a block array has " + std::to_string(bytes.size()) + " bytes, not " + std::to_string(kBytes));
    }
    for (std::size_t i = 0; i < kBytes; i += Bits == 16 ? 2 : 1) {
        const std::uint32_t byte = bytes[i];
        if constexpr (Bits == 4) {
            visit(2 * i, byte & 15);
            visit(2 * i + 1, byte >> 4);
        } else if constexpr (Bits == 8) {
            visit(i, byte);
        } else {
            visit(i / 2, byte << 8 | bytes[i + 1]);
        }
    }
}

}  // namespace

bool NumberedSection::take(std::string_view name, const Nbt& value) {
    if (name == "Blocks") {
        low_ = value;
    } else if (name == "Add") {
        add_ = value;
    } else if (name == "Data") {
        data_ = value;
    } else if (name == "Add2" || name == "BlocksB2Hi") {
        add2_ = value;
    } else if (name == "BlocksB3") {
        top_ = value;
    } else if (name == "Blocks16") {
        wide_ = value;
    } else if (name == "Data16") {
        wideData_ = value;
    } else if (name == "Palette" && value.tag() == Tag::IntArray) {
        palette_ = value;
    } else {
        return name == "Data1High" || name == "Data2";  // Data past the first nibble, which no rule can name.
    }
    return true;
}

NumberedSection::States NumberedSection::readStates() const {
    States states{};
    const auto addAt = [&](int shift) {
        return [&states, shift](std::size_t cell, std::uint32_t value) { states[cell] |= value << shift; };
    };
    if (wideData_) {
        forEachPacked<16>(wideData_, [&](std::size_t cell, std::uint32_t value) { states[cell] = value & 15; });
    } else {
        forEachPacked<4>(data_, addAt(0));
    }
    if (wide_) {
        forEachPacked<16>(wide_, addAt(4));
        return states;
    }
    forEachPacked<8>(low_, addAt(4));
    if (!palette_) {
        forEachPacked<4>(add_, addAt(12));
        forEachPacked<4>(add2_, addAt(16));
        forEachPacked<8>(top_, addAt(20));
        return states;
    }
    const Bytes entries = palette_->array(Tag::IntArray);
    for (std::uint32_t& state : states) {
        if (state >= entries.size() / 4) throw WorldError("a block index is past the end of its palette");
        state = static_cast<std::uint32_t>(bigEndian(entries.subspan(std::size_t{state} * 4, 4)));
        if (state >> 4 > kMaxBlockNumber) throw WorldError("a palette holds a negative block number");
    }
    return states;
}

}  // namespace viewer
