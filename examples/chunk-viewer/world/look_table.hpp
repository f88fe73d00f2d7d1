// The ids and materials of World::fillLook(). They tell apart more states of a block than plain ids do, and are kept
// apart from those so that plain meshes stay as they are.
// Threads: any. An id's entries never change or move once it is handed out.
#pragma once

#include "world/block_rules.hpp"

#include <atomic>
#include <mutex>

namespace viewer {

/// How much of its cell a source of water or lava fills.
inline constexpr int kSourceSixteenths = 14;

/// How fillLook() fits a block to its place. The ids of its variants follow the one that LookTable hands out.
struct LookTraits {
    std::uint8_t offsets = 1;     ///< A plant has a variant for each offset.
    bool sways = false;           ///< Then as many again follow, which stand still.
    std::uint8_t snowLayers = 0;  ///< Snow has a variant for each set of sides that it shows.
    bool borrowsLight = false;    ///< The game may count it as opaque and store no light in it, though it is seen.

    [[nodiscard]] bool varies() const { return offsets > 1 || sways || snowLayers > 0; }
};

/// kAir and kStone mean the same as among plain ids.
class LookTable {
public:
    /// `blocks` has its fixed ids. It and `rules` must outlive this.
    LookTable(BlockTable& blocks, const BlockRules& rules, LogSink log);

    /// The look of a plain id, where nothing more is known of the block.
    BlockId usual(BlockId plain) {
        const BlockId id = usual_[plain].load(std::memory_order_acquire);
        return id != kAir || plain == kAir ? id : addUsual(plain);
    }
    /// Still water that fills so many sixteenths of its cell, or the least that can be drawn.
    BlockId waterAtHeight(int sixteenths);
    /// These give kAir for a block that has the usual look of its plain id.
    BlockId unusual(std::string_view name, BlockState state);
    BlockId unusual(int number, int data);

    [[nodiscard]] terracull::Palette palette() const;
    [[nodiscard]] const LookTraits& traits(BlockId id) const { return traitsData_[id]; }

private:
    struct Entry {
        terracull::Material material;
        LookTraits traits = {};
    };

    BlockId addUsual(BlockId plain);
    /// `plain` is the block's id when dry.
    BlockId lookOf(BlockId plain, BlockState state);
    BlockId seaweed();

    // These need `mutex_` held. `standsIn` is the water around a waterlogged block, or a flowing fluid's source.
    BlockId makeLook(BlockId plain, BlockState state, std::optional<BlockId> standsIn);
    void applyTint(BlockId plain, Tint tint, terracull::Material& material);
    BlockId appearanceId(BlockId plain, const Appearance& appearance);
    BlockId addWater(terracull::Material material, int level, std::optional<BlockId> source);
    BlockId addFluid(const terracull::Material& material, int level, std::optional<BlockId> source);
    BlockId append(const std::vector<Entry>& entries);
    BlockId overflow();

    BlockTable& blocks_;
    const BlockRules& rules_;
    LogSink log_;
    // Reserved in full, so that readers need no lock.
    std::vector<terracull::Material> materials_;
    std::vector<LookTraits> traits_;
    const LookTraits* traitsData_ = nullptr;
    std::atomic<std::size_t> count_ = 0;
    std::array<std::atomic<BlockId>, kMaxBlockIds> usual_{};
    std::array<std::atomic<BlockId>, std::size_t{kBlockNumbers} * 16> byNumber_{};

    std::mutex mutex_;
    std::map<BlockId, BlockMarks> marks_;
    std::map<std::array<int, 3>, BlockId> byState_;  // By plain id, level and whether it stands in water.
    std::map<std::pair<BlockId, Pattern>, BlockId> appearances_;
    bool full_ = false;
};

}  // namespace viewer
