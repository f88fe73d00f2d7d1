#include "render/strategies.hpp"

#include <optional>

namespace viewer {
namespace {

using terracull::Pass;
using terracull::Phase;

const terracull::View* levelsOf(terracull::View& view, const terracull::Camera& camera) {
    if (view.settings().lodPixels == 0.0F) return nullptr;
    view.setCamera(camera);
    return &view;
}

class Unculled final : public Strategy {
public:
    Unculled(terracull::Terrain& terrain, const terracull::ViewSettings& settings)
        : terrain_(terrain), view_(terrain.createView(settings)) {}

    void cullEarly(const terracull::Camera& camera) override { view_.setCamera(camera); }
    const terracull::View* levelsFor(const terracull::Camera& camera) override { return levelsOf(view_, camera); }
    void cullEarlyFollowing(const terracull::Camera& camera, const terracull::View& leader) override {
        view_.setCamera(camera);
        view_.followLevels(leader);
    }
    void cullLate(const terracull::DepthSource& /*depth*/) override {}
    void draw(Pass pass, Phase phase) override {
        if (phase != Phase::Early) terrain_.drawUnculled(view_, pass);
    }

    [[nodiscard]] bool readsDepth() const override { return false; }
    /// Every resident quad, which includes those out of range and the levels that are not drawn.
    [[nodiscard]] std::uint64_t quadsSubmitted(Pass pass) override {
        return terrain_.stats().quads[static_cast<std::size_t>(pass)];
    }
    [[nodiscard]] terracull::View& view() override { return view_; }

private:
    terracull::Terrain& terrain_;
    terracull::View view_;
};

class Culled final : public Strategy {
public:
    Culled(terracull::Terrain& terrain, const terracull::ViewSettings& settings)
        : terrain_(terrain), view_(terrain.createView(settings)) {}

    void cullEarly(const terracull::Camera& camera) override {
        seenFrom_ = nullptr;
        view_.setCamera(camera);
        terrain_.cullEarly(view_);
    }
    const terracull::View* levelsFor(const terracull::Camera& camera) override { return levelsOf(view_, camera); }
    void cullEarlyFollowing(const terracull::Camera& camera, const terracull::View& leader) override {
        seenFrom_ = nullptr;
        view_.setCamera(camera);
        view_.followLevels(leader);
        terrain_.cullEarly(view_);
    }
    void cullLate(const terracull::DepthSource& depth) override { terrain_.cullLate(view_, depth); }
    void draw(Pass pass, Phase phase) override { terrain_.draw(view_, pass, phase, seenFrom_); }
    void observeFrom(const terracull::Camera& camera) override {
        if (!observer_) observer_ = terrain_.createView({.occlusion = false, .quadBudget = 0});
        observer_->setCamera(camera);
        seenFrom_ = &*observer_;
    }

    [[nodiscard]] bool readsDepth() const override { return view_.settings().occlusion; }
    [[nodiscard]] std::uint64_t quadsSubmitted(Pass pass) override {
        const auto& byPhase = view_.report().passes[static_cast<std::size_t>(pass)].primitives;
        return std::uint64_t{byPhase[0]} + byPhase[1];
    }
    [[nodiscard]] terracull::View& view() override { return view_; }

private:
    terracull::Terrain& terrain_;
    terracull::View view_;
    std::optional<terracull::View> observer_;
    const terracull::View* seenFrom_ = nullptr;
};

}  // namespace

std::unique_ptr<Strategy> makeOffStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings) {
    settings.quadBudget = 0;
    return std::make_unique<Unculled>(terrain, settings);
}

std::unique_ptr<Strategy> makeSectionsStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings) {
    settings.quadBudget = 0;
    return std::make_unique<Culled>(terrain, settings);
}

std::unique_ptr<Strategy> makeFullStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings) {
    return std::make_unique<Culled>(terrain, settings);
}

}  // namespace viewer
