// What a host may say of a pass, and of a section in it.
#pragma once

#include "gl/driver.hpp"
#include "packing/records.hpp"

namespace terracull::detail {

/// Throws InvalidArgument.
void checkPassDesc(const PassDesc& desc, const Driver& driver);

/// Throws if the record's ranges do not suit the pass, or end past a buffer of `size`.
void checkRanges(const Record& record, const PassDesc& desc, const BufferSize& size);

/// The indices, or without those the vertices, that draw all of the section.
std::uint64_t elementsOf(const Record& record, const PassDesc& desc);

}  // namespace terracull::detail
