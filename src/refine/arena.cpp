#include "refine/arena.hpp"

#include "gl/error_watch.hpp"

#include <array>

namespace terracull::detail {

Arena::Arena(const Device& gl, std::initializer_list<Column> columns) : gl_(&gl), columns_(columns) {
    for (const Column& column : columns) {
        buffers_.emplace_back(gl, column.label);
        unitBytes_ += column.unitBytes;
    }
}

void Arena::resize(std::uint32_t units) {
    // Not on the heap, so that an edit which found no memory there can still give back a page.
    std::array<std::optional<Buffer>, kMostColumns> resized;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        resized.at(i) = buffers_[i].resized(units * columns_[i].unitBytes, Buffer::Contents::Kept,
                                            ranges.end() * columns_[i].unitBytes);
    }
    ranges.resize(units);
    for (std::size_t i = 0; i < columns_.size(); ++i) buffers_[i] = std::move(*resized[i]);
}

bool Arena::hasRoom(std::uint32_t units) {
    if (units <= ranges.capacity() - ranges.end()) return true;
    const std::optional<Range> range = ranges.allocate(units);
    if (range) ranges.free(*range);
    return range.has_value();
}

void Arena::copy(const Range& from, const Arena& target, const Range& to) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const std::size_t bytes = columns_[i].unitBytes;
        buffers_[i].copyTo(target.buffers_[i].name(), from.offset * bytes, to.offset * bytes, from.size * bytes);
    }
}

// GL refuses a copy onto itself (OpenGL 4.6, section 6.6), so the ranges are gathered elsewhere first. Nothing is
// overwritten until that is known to have worked.
void Arena::pack(std::span<Range* const> toPack, std::uint32_t start) {
    std::size_t units = 0;
    for (const Range* range : toPack) units += range->size;
    const ErrorWatch errors(*gl_, ErrorWatch::When::Always);
    const Buffer gathered(*gl_, "terracull packing", units * unitBytes_);
    std::size_t at = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const std::size_t bytes = columns_[i].unitBytes;
        for (const Range* range : toPack) {
            buffers_[i].copyTo(gathered.name(), range->offset * bytes, at, range->size * bytes);
            at += range->size * bytes;
        }
    }
    errors.check("packing a page");
    at = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const std::size_t bytes = columns_[i].unitBytes;
        gathered.copyTo(buffers_[i].name(), at, start * bytes, units * bytes);
        at += units * bytes;
    }
    errors.check("packing a page");
    for (Range* range : toPack) *range = ranges.slideDown(*range);
}

MemoryStats Arena::memory() const {
    return {.liveBytes = ranges.used() * unitBytes_, .reservedBytes = ranges.capacity() * unitBytes_};
}

}  // namespace terracull::detail
