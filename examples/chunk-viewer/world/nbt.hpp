// Reads Minecraft's Named Binary Tag format in place: a value is a view of the caller's bytes.
#pragma once

#include "world/byte_reader.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace viewer {

inline constexpr int kMaxNbtDepth = 512;  // Minecraft's own limit.

enum class Tag : std::uint8_t {
    End,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    ByteArray,
    String,
    List,
    Compound,
    IntArray,
    LongArray
};

/// Accessors throw WorldError for a value of another type.
class Nbt {
public:
    /// Checks the whole document and returns its root compound. Bytes after it are ignored.
    static Nbt parse(Bytes document);

    [[nodiscard]] Tag tag() const { return tag_; }
    [[nodiscard]] std::size_t bytes() const { return payload_.size(); }
    [[nodiscard]] bool isInteger() const { return tag_ >= Tag::Byte && tag_ <= Tag::Long; }
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::string_view text() const;
    /// The elements of an array of the given type, still big-endian.
    [[nodiscard]] Bytes array(Tag expected) const;
    /// Throws WorldError for a list of more than `limit` elements.
    [[nodiscard]] std::vector<Nbt> elements(std::size_t limit) const;
    [[nodiscard]] std::optional<Nbt> find(std::string_view name) const;

    /// Calls visit(name, value) for each member of a compound. One walk is cheaper than several find()s.
    template <typename Visit>
    void forEachMember(Visit visit) const {
        expect(Tag::Compound);
        ByteReader reader(payload_);
        while (const std::uint8_t type = reader.byte()) {
            const std::string_view name = asText(reader.take(reader.big(2)));
            visit(name, read(reader, static_cast<Tag>(type)));
        }
    }

private:
    Nbt(Tag tag, Bytes payload) : tag_(tag), payload_(payload) {}
    static Nbt read(ByteReader& reader, Tag tag);
    void expect(Tag expected) const;

    Tag tag_;
    Bytes payload_;
};

}  // namespace viewer
