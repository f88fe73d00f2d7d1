// Bounds-checked reading of binary formats.
#pragma once

#include "world/world_error.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace viewer {

using Bytes = std::span<const std::uint8_t>;

inline std::string_view asText(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::uint64_t bigEndian(Bytes bytes) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes) value = value << 8 | byte;
    return value;
}

/// Throws WorldError instead of reading past the end.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes) : rest_(bytes) {}

    [[nodiscard]] Bytes rest() const { return rest_; }

    Bytes take(std::uint64_t count) {
        if (count > rest_.size()) throw WorldError("the data is cut short");
        const Bytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }
    std::uint8_t byte() { return take(1)[0]; }
    std::uint32_t big(std::size_t byteCount) { return static_cast<std::uint32_t>(bigEndian(take(byteCount))); }
    std::uint32_t little32() {
        const Bytes bytes = take(4);
        return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
    }

private:
    Bytes rest_;
};

}  // namespace viewer
