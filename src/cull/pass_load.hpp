// The most that a pass's sections can ask of a view, kept up to date so that no frame has to count them.
#pragma once

#include "packing/records.hpp"

#include <map>
#include <span>
#include <vector>

namespace terracull::detail {

struct Load {
    std::uint32_t sections = 0;
    std::uint32_t commands = 0;
};

class PassLoad {
public:
    void add(const Record& record, std::uint64_t elements) {
        const std::size_t buffers = std::max<std::size_t>(byBuffer_.size(), bufferOf(record) + 1);
        byBuffer_.reserve(buffers);
        ++sectionsByElements_[elements];
        byBuffer_.resize(buffers);
        for (Load* load : {&total_, &byBuffer_[bufferOf(record)]}) {
            ++load->sections;
            load->commands += mostCommands(record);
        }
        ++sectionsByCommands_[mostCommands(record)];
    }

    void remove(const Record& record, std::uint64_t elements) noexcept {
        for (Load* load : {&total_, &byBuffer_[bufferOf(record)]}) {
            --load->sections;
            load->commands -= mostCommands(record);
        }
        while (!byBuffer_.empty() && byBuffer_.back().sections == 0) byBuffer_.pop_back();
        --sectionsByCommands_[mostCommands(record)];
        const auto alike = sectionsByElements_.find(elements);
        if (--alike->second == 0) sectionsByElements_.erase(alike);
    }

    [[nodiscard]] const Load& total() const { return total_; }
    /// Up to the highest buffer in use.
    [[nodiscard]] std::span<const Load> byBuffer() const { return byBuffer_; }

    [[nodiscard]] std::uint32_t mostCommandsPerSection() const {
        auto most = static_cast<std::uint32_t>(sectionsByCommands_.size() - 1);
        while (most > 1 && sectionsByCommands_[most] == 0) --most;
        return most;
    }

    [[nodiscard]] std::uint32_t largestElementCount() const {
        return sectionsByElements_.empty() ? 0 : static_cast<std::uint32_t>(sectionsByElements_.rbegin()->first);
    }

private:
    Load total_;
    std::vector<Load> byBuffer_;
    std::array<std::uint32_t, 5> sectionsByCommands_{};
    std::map<std::uint64_t, std::uint32_t> sectionsByElements_;
};

}  // namespace terracull::detail
