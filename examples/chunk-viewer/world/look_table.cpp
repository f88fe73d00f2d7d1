#include "world/look_table.hpp"

#include "world/block_shapes.hpp"
#include "world/text.hpp"

#include <cmath>

namespace viewer {
namespace {

using terracull::Facing;
using terracull::Material;

constexpr int kFallingLevel = 8;  // This and higher.
constexpr int kLeastSixteenths = 16 - terracull::kMaxLowering;

constexpr std::uint8_t facingMask(Facing facing) {
    return static_cast<std::uint8_t>(1U << static_cast<int>(facing));
}

float linearOf(std::uint32_t srgb) {
    const float value = static_cast<float>(srgb) / 255.0F;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

std::uint8_t srgbOf(float linear) {
    const float value = linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1.0F / 2.4F) - 0.055F;
    return static_cast<std::uint8_t>(std::lround(value * 255.0F));
}

/// What gives `colour` under the tint of the plains. None if nothing can, as for red leaves in a user's table.
std::optional<Colour> factorOf(Colour colour, Tint tint) {
    const std::uint32_t plains = biomeTints(kPlains)[static_cast<std::size_t>(tint)];
    for (int channel = 0; channel < 3; ++channel) {
        const std::uint32_t limit = plains >> 8 * channel & 0xFF;
        if (colour[channel] > limit) return std::nullopt;
        colour[channel] = srgbOf(linearOf(colour[channel]) / linearOf(limit));
    }
    return colour;
}

Material withBits(Material material, std::uint32_t bits) {
    for (std::uint32_t& data : material.data) data |= bits;
    return material;
}

Material withShapes(Material material, ShapeRun run) {
    material.firstShape = run.first;
    material.shapeCount = run.count;
    return material;
}

Material asFluid(Material material, int level, std::optional<BlockId> source) {
    material.form = Material::Form::Fluid;
    material.fluid = source;
    const float share = static_cast<float>(kFallingLevel - level) / kFallingLevel;
    material.fluidHeight = level == kFallingLevel ? 1.0F : share * kSourceSixteenths / 16.0F;
    return material;
}

}  // namespace

LookTable::LookTable(BlockTable& blocks, const BlockRules& rules, LogSink log)
    : blocks_(blocks), rules_(rules), log_(std::move(log)) {
    materials_.reserve(kMaxBlockIds);
    traits_.reserve(kMaxBlockIds);
    traitsData_ = traits_.data();
    append(std::vector<Entry>(kStone));  // Air, and a gap that keeps stone at its id.
    usual_[kStone] = append({{blocks.palette().materials[kStone]}});
}

terracull::Palette LookTable::palette() const {
    return {{materials_.data(), count_.load(std::memory_order_acquire)}, lookShapes()};
}

BlockId LookTable::addUsual(BlockId plain) {
    const BlockId id = lookOf(plain, {});
    usual_[plain].store(id, std::memory_order_release);
    return id;
}

BlockId LookTable::waterAtHeight(int sixteenths) {
    const BlockId source = usual(kWater);
    if (source == kStone) return source;
    return static_cast<BlockId>(source + 1 + std::clamp(sixteenths, kLeastSixteenths, 16) - kLeastSixteenths);
}

BlockId LookTable::unusual(std::string_view name, BlockState state) {
    const BlockId plain = blocks_.named(name, state);
    if (plain == kAir) return kAir;
    const bool wet = blocks_.isWaterlogged(name, state);
    state.waterlogged = false;
    const BlockId own = wet ? blocks_.named(name, state) : plain;
    state.waterlogged = wet;
    BlockId id = kAir;
    if (own == kWater && withoutDefaultNamespace(name) != "water" && rules_.marksOf(name).seaweed) {
        id = seaweed();
    } else if (wet || state.level != 0) {
        id = lookOf(own, state);
    }
    return id == kAir || id == usual(plain) ? kAir : id;
}

BlockId LookTable::unusual(int number, int data) {
    const BlockId plain = blocks_.numbered(number, data);
    if (plain == kAir) return kAir;
    std::atomic<BlockId>* slot = number < kBlockNumbers ? &byNumber_.at(number * 16 + data) : nullptr;
    BlockId id = slot != nullptr ? slot->load(std::memory_order_acquire) : kAir;
    if (id == kAir) {
        id = lookOf(plain, {.level = static_cast<std::uint8_t>(data)});
        if (slot != nullptr) slot->store(id, std::memory_order_release);
    }
    return id == usual(plain) ? kAir : id;
}

BlockId LookTable::seaweed() {
    return lookOf(blocks_.named("terracull:seaweed"), {.waterlogged = true});
}

BlockId LookTable::lookOf(BlockId plain, BlockState state) {
    if (plain == kStone) return kStone;
    // Among plain blocks it covers whole seas, and has the colour of water over a bed in full daylight.
    if (plain == kWaterStandIn) return usual(blocks_.named("terracull:distant_shallows"));
    const BlockKind kind = blocks_.appearances()[plain].kind;
    const bool wet = state.waterlogged == true && plain != kWater && !isSolidCube(blocks_.palette().materials[plain]);
    if (wet && kind == BlockKind::Air) return usual(kWater);
    std::optional<BlockId> standsIn = wet ? std::optional(usual(kWater)) : std::nullopt;
    if (const Material& own = blocks_.palette().materials[plain]; own.form == Material::Form::Shapes && own.fluid)
        standsIn = waterAtHeight(sixteenthsOfDistantWater(*own.fluid));
    if (plain == kWater) usual(kWaterStandIn);  // addWater() needs it, and cannot make it under the lock.

    std::unique_lock lock(mutex_);
    auto marks = marks_.find(plain);
    if (marks == marks_.end()) marks = marks_.emplace(plain, rules_.marksOf(blocks_.name(plain))).first;
    // Only what changes the look may make a new id.
    const bool fluid = plain == kWater || marks->second.lava;
    state.level = fluid ? std::min<std::uint8_t>(state.level, kFallingLevel) : 0;
    if (state.level != 0) {
        lock.unlock();
        standsIn = usual(plain);
        lock.lock();
    }
    BlockId& id = byState_[{plain, state.level, wet ? 1 : 0}];
    if (id == kAir) id = makeLook(plain, state, standsIn);
    return id;
}

BlockId LookTable::makeLook(BlockId plain, BlockState state, std::optional<BlockId> standsIn) {
    if (plain > kAppearanceMask || (standsIn && *standsIn == kStone)) return overflow();
    const BlockKind kind = blocks_.appearances()[plain].kind;
    const BlockMarks& marks = marks_.at(plain);
    Material material = blocks_.palette().materials[plain];
    material.solidStandIn.reset();
    if (marks.tint) applyTint(plain, *marks.tint, material);

    if (plain == kWater) return addWater(withBits(material, kOverlayBit), state.level, standsIn);
    if (marks.lava && material.form == Material::Form::Cube) return addFluid(material, state.level, standsIn);
    if (state.level == 0) material.fluid = standsIn;

    LookTraits traits{.borrowsLight = kind != BlockKind::Air && !isSolidCube(material)};
    std::vector<Entry> variants;
    if (kind == BlockKind::Flat && marks.snow && !isSolidCube(material)) {
        material.doubleSided = false;
        traits.snowLayers = static_cast<std::uint8_t>(layersOf(material));
        for (int sides = 0; sides < kSnowVariants; ++sides)
            variants.push_back({withShapes(material, snowShapes(traits.snowLayers, sides)), traits});
    } else if (kind == BlockKind::Plant) {
        traits.offsets = marks.scattered ? kPlantOffsets : 1;
        traits.sways = marks.swaying;
        for (int i = 0; i < traits.offsets * (traits.sways ? 2 : 1); ++i) {
            const Material placed = marks.scattered ? withShapes(material, offsetPlant(i % kPlantOffsets)) : material;
            variants.push_back({withBits(placed, traits.sways && i < traits.offsets ? kSwayBit : 0), traits});
        }
    } else {
        variants.push_back({material, traits});
    }
    return append(variants);
}

void LookTable::applyTint(BlockId plain, Tint tint, Material& material) {
    const Appearance own = blocks_.appearances()[plain];
    const bool turf =
        material.form == Material::Form::Cube && own.topPattern == Pattern::Grass && own.sidePattern == Pattern::Soil;
    const std::optional<Colour> top = factorOf(own.top, tint);
    const std::optional<Colour> side = turf ? top : factorOf(own.side, tint);
    if (!top || !side || blocks_.appearances().size() + 3 > kAppearanceMask) return;  // Turf needs three.

    const BlockId tinted =
        appearanceId(plain, {*top, *side, own.topPattern, turf ? own.topPattern : own.sidePattern, own.kind, true});
    material.data.fill(tinted);
    material.tint = static_cast<std::uint8_t>(tint);
    if (!turf) return;

    material.data.fill(appearanceId(plain, {own.side, own.side, Pattern::Soil, Pattern::Soil, own.kind}));
    material.data[static_cast<std::size_t>(Facing::PosY)] = tinted;
    material.tintedFacings = facingMask(Facing::PosY);
    Material fringe{.form = Material::Form::Cube, .layer = terracull::Layer::Cutout, .tint = material.tint};
    fringe.data.fill(appearanceId(plain, {*top, *top, Pattern::Fringe, Pattern::Fringe, own.kind, true}) | kOverlayBit);
    const BlockId overlay = append({{fringe}});
    if (overlay == kStone) return;
    material.overlay = overlay;
    material.overlaidFacings =
        facingMask(Facing::PosX) | facingMask(Facing::NegX) | facingMask(Facing::PosZ) | facingMask(Facing::NegZ);
}

BlockId LookTable::appearanceId(BlockId plain, const Appearance& appearance) {
    BlockId& id = appearances_[{plain, appearance.topPattern}];
    if (id == kAir) id = blocks_.addAppearance(plain, appearance);
    return id <= kAppearanceMask ? id : plain;
}

BlockId LookTable::addWater(Material material, int level, std::optional<BlockId> source) {
    material.solidStandIn = usual_[kWaterStandIn].load(std::memory_order_acquire);
    return addFluid(material, level, source);
}

BlockId LookTable::addFluid(const Material& material, int level, std::optional<BlockId> source) {
    Material fluid = asFluid(material, level, source);
    std::vector<Entry> entries{{fluid}};
    // The source is followed by an id for each height, with which a distant sea keeps its level.
    fluid.fluid = static_cast<BlockId>(materials_.size());
    for (int sixteenths = kLeastSixteenths; !source && sixteenths <= 16; ++sixteenths) {
        fluid.fluidHeight = static_cast<float>(sixteenths) / 16.0F;
        entries.push_back({fluid});
    }
    return append(entries);
}

BlockId LookTable::append(const std::vector<Entry>& entries) {
    if (materials_.size() + entries.size() > kMaxBlockIds) return overflow();
    const auto first = static_cast<BlockId>(materials_.size());
    for (const Entry& entry : entries) {
        traits_.push_back(entry.traits);
        materials_.push_back(entry.material);
    }
    count_.store(materials_.size(), std::memory_order_release);
    return first;
}

BlockId LookTable::overflow() {
    if (!full_ && log_) log_("the world has too many kinds of block to light and tint; the rest show as stone");
    full_ = true;
    return kStone;
}

}  // namespace viewer
