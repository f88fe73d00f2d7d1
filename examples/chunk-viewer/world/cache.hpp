// A cache with a byte budget, which drops what was used longest ago.
// Threads: any. A value is made once, however many threads ask for it at the same time.
#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace viewer {

/// Value has a member bytes().
template <typename Value>
class Cache {
public:
    explicit Cache(std::size_t budgetBytes) : shardBudgetBytes_(budgetBytes / kShards) {}

    /// `make` runs with no lock held. It may use other caches, but not this one.
    template <typename Make>
    std::shared_ptr<const Value> get(std::uint64_t key, Make make) {
        Shard& shard = shards_[key * 0x9E3779B97F4A7C15U >> (64 - kShardBits)];
        std::unique_lock lock(shard.mutex);
        for (auto found = shard.entries.find(key); found != shard.entries.end(); found = shard.entries.find(key)) {
            if (found->second.value) {
                shard.order.splice(shard.order.end(), shard.order, found->second.place);
                return found->second.value;
            }
            shard.made.wait(lock);
        }
        shard.entries[key] = {};
        lock.unlock();
        std::shared_ptr<const Value> value;
        std::list<std::uint64_t> place;  // Made here, so that nothing can throw while others wait for the value.
        try {
            place.push_back(key);
            value = std::make_shared<const Value>(make());
        } catch (...) {
            lock.lock();
            shard.entries.erase(key);
            shard.made.notify_all();
            throw;
        }
        lock.lock();
        while (!shard.order.empty() && shard.bytes + cost(*value) > shardBudgetBytes_) {
            const auto oldest = shard.entries.find(shard.order.front());
            shard.bytes -= cost(*oldest->second.value);
            shard.entries.erase(oldest);
            shard.order.pop_front();
        }
        shard.entries[key] = {value, place.begin()};
        shard.order.splice(shard.order.end(), place);
        shard.bytes += cost(*value);
        shard.made.notify_all();
        return value;
    }

private:
    static constexpr int kShardBits = 4;
    static constexpr std::size_t kShards = 1U << kShardBits;
    static constexpr std::size_t kBookkeepingBytes = 128;

    struct Entry {
        std::shared_ptr<const Value> value;  // Null while it is being made.
        std::list<std::uint64_t>::iterator place;
    };

    struct Shard {
        std::mutex mutex;
        std::condition_variable made;
        std::unordered_map<std::uint64_t, Entry> entries;
        std::list<std::uint64_t> order;
        std::size_t bytes = 0;
    };

    static std::size_t cost(const Value& value) { return value.bytes() + kBookkeepingBytes; }

    std::size_t shardBudgetBytes_;
    std::array<Shard, kShards> shards_;
};

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

}  // namespace viewer
