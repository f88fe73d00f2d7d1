#include "world/nbt.hpp"

#include <string>

namespace viewer {
namespace {

/// The size of a number, or 0 for any other type.
std::uint64_t numberBytes(Tag tag) {
    switch (tag) {
        case Tag::Byte: return 1;
        case Tag::Short: return 2;
        case Tag::Int:
        case Tag::Float: return 4;
        case Tag::Long:
        case Tag::Double: return 8;
        default: return 0;
    }
}

/// Minecraft reads a list of negative length as empty.
std::uint32_t listLength(ByteReader& reader) {
    const auto length = static_cast<std::int32_t>(reader.big(4));
    return length < 0 ? 0 : length;
}

void skip(ByteReader& reader, Tag tag, int depth) {
    if (depth > kMaxNbtDepth)
        throw WorldError("NBT is nested deeper than the limit of " + std::to_string(kMaxNbtDepth));
    switch (tag) {
        case Tag::ByteArray: reader.take(reader.big(4)); break;
        case Tag::IntArray: reader.take(std::uint64_t{reader.big(4)} * 4); break;
        case Tag::LongArray: reader.take(std::uint64_t{reader.big(4)} * 8); break;
        case Tag::String: reader.take(reader.big(2)); break;
        case Tag::List: {
            const auto element = static_cast<Tag>(reader.byte());
            const std::uint32_t length = listLength(reader);
            if (numberBytes(element) != 0) {
                reader.take(length * numberBytes(element));
            } else {
                for (std::uint32_t i = 0; i < length; ++i) skip(reader, element, depth + 1);
            }
            break;
        }
        case Tag::Compound:
            while (const std::uint8_t type = reader.byte()) {
                reader.take(reader.big(2));
                skip(reader, static_cast<Tag>(type), depth + 1);
            }
            break;
        default:
            if (numberBytes(tag) == 0) throw WorldError("unknown NBT type " + std::to_string(static_cast<int>(tag)));
            reader.take(numberBytes(tag));
    }
}

}  // namespace

Nbt Nbt::parse(Bytes document) {
    ByteReader reader(document);
    if (static_cast<Tag>(reader.byte()) != Tag::Compound) throw WorldError("the NBT root is not a compound");
    reader.take(reader.big(2));
    return read(reader, Tag::Compound);
}

Nbt Nbt::read(ByteReader& reader, Tag tag) {
    const Bytes start = reader.rest();
    skip(reader, tag, 1);
    return {tag, start.first(start.size() - reader.rest().size())};
}

void Nbt::expect(Tag expected) const {
    if (tag_ == expected) return;
    throw WorldError("an NBT value has type " + std::to_string(static_cast<int>(tag_)) + " where type " +
                     std::to_string(static_cast<int>(expected)) + " belongs");
}

std::int64_t Nbt::integer() const {
    if (!isInteger()) expect(Tag::Int);
    const std::size_t spareBits = 64 - 8 * payload_.size();
    return static_cast<std::int64_t>(bigEndian(payload_) << spareBits) >> spareBits;
}

std::string_view Nbt::text() const {
    expect(Tag::String);
    return asText(payload_.subspan(2));
}

Bytes Nbt::array(Tag expected) const {
    expect(expected);
    return payload_.subspan(4);
}

std::vector<Nbt> Nbt::elements(std::size_t limit) const {
    expect(Tag::List);
    ByteReader reader(payload_);
    const auto element = static_cast<Tag>(reader.byte());
    const std::uint32_t length = listLength(reader);
    if (length > limit) {
        throw WorldError("a list has " + std::to_string(length) + " entries; the limit is " + std::to_string(limit));
    }
    std::vector<Nbt> result;
    result.reserve(length);
    for (std::uint32_t i = 0; i < length; ++i) result.push_back(read(reader, element));
    return result;
}

std::optional<Nbt> Nbt::find(std::string_view name) const {
    std::optional<Nbt> found;
    forEachMember([&](std::string_view member, const Nbt& value) {
        if (member == name) found = value;
    });
    return found;
}

}  // namespace viewer
