// A block table for fuzz targets.
#pragma once

#include "world/block_table.hpp"

/// Shared between runs, since it is slow to make, and replaced before made-up names fill it.
inline viewer::BlockTable& fuzzTable() {
    static std::unique_ptr<viewer::BlockTable> table;
    if (!table || table->appearances().size() > viewer::kMaxBlockIds / 2)
        table = std::make_unique<viewer::BlockTable>();
    return *table;
}
