#include "common/section_key.hpp"

#include "common/fail.hpp"

namespace terracull {
namespace {

struct Field {
    const char* name;
    int shift;
    int bits;
};
constexpr Field kX{"x", 0, 22};
constexpr Field kZ{"z", 22, 22};
constexpr Field kY{"y", 44, 16};
constexpr int kLevelShift = 60;

bool holds(const Field& field, std::int32_t value) {
    const std::int32_t limit = 1 << (field.bits - 1);
    return value >= -limit && value < limit;
}

std::uint64_t pack(const Field& field, std::int32_t value) {
    if (!holds(field, value)) {
        const std::int32_t limit = 1 << (field.bits - 1);
        detail::fail(ErrorCode::CoordinateOutOfRange, "section ", field.name, " is ", value, "; a key holds ", -limit,
                     " to ", limit - 1);
    }
    return (static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << field.bits) - 1)) << field.shift;
}

std::int32_t unpack(const Field& field, std::uint64_t key) {
    const auto atTop = static_cast<std::int64_t>(key << (64 - field.shift - field.bits));
    return static_cast<std::int32_t>(atTop >> (64 - field.bits));
}

}  // namespace

bool detail::hasKey(const SectionPos& pos) noexcept {
    return pos.level >= 0 && pos.level <= kMaxLevel && holds(kX, pos.x) && holds(kY, pos.y) && holds(kZ, pos.z);
}

std::uint64_t sectionKey(const SectionPos& pos) {
    if (pos.level < 0 || pos.level > kMaxLevel) {
        detail::fail(ErrorCode::CoordinateOutOfRange, "section level is ", pos.level, "; levels are 0 to ", kMaxLevel);
    }
    return pack(kX, pos.x) | pack(kZ, pos.z) | pack(kY, pos.y) | static_cast<std::uint64_t>(pos.level) << kLevelShift;
}

SectionPos sectionPos(std::uint64_t key) noexcept {
    return {unpack(kX, key), unpack(kY, key), unpack(kZ, key), static_cast<std::int32_t>(key >> kLevelShift)};
}

SectionRange sectionsTouching(const glm::ivec3& lowBlock, const glm::ivec3& highBlock, int level) {
    static_cast<void>(sectionKey({0, 0, 0, level}));
    const auto sectionOf = [level](const glm::ivec3& block, const glm::ivec3& cells) {
        return glm::ivec3((glm::vec<3, std::int64_t>(block >> level) + glm::vec<3, std::int64_t>(cells)) >>
                          std::int64_t{4});
    };
    // Halving lets a cell change the one below it and the one above. Over several levels that comes to two above.
    const glm::ivec3 up(0, level > 0 ? 1 : 0, 0);
    return {sectionOf(lowBlock, -1 - up), sectionOf(highBlock, 1 + 2 * up)};
}

}  // namespace terracull
