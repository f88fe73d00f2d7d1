// The part of MeshScene that finds out why a sample differs from plain draws.
#include "support/mesh_scene.hpp"
#include "support/stray_samples.hpp"

#include <algorithm>

namespace terracull::test {

void MeshScene::dropExplained(View& view, const Shot& shot, const Image& got, const Image& wanted,
                              std::vector<std::size_t>& samples) {
    std::erase_if(samples, [&](std::size_t i) {
        return wanted.colour[i].x != 0 && !setup_.welded &&
               pokesThrough(cornersAt(wanted.colour[i], shot.sway), camera(), got, wanted, i);
    });
    if (samples.empty()) return;

    // A driver may cull a sliver by its area before snapping in one draw, and after snapping in another. llvmpipe does
    // the former if any vertex of the batch is clipped. Where plain draws disagree for that reason, either is right.
    const Image alone = renderPlainly(view, shot, {Company::Nothing});
    const Image clipped = renderPlainly(view, shot, {Company::AClippedTriangle});
    const bool ordered = ordersLayers(view);
    std::erase_if(samples, [&](std::size_t i) {
        return sameSample(got, alone, i, ordered) != sameSample(got, clipped, i, ordered);
    });

    // A fault would show in many samples, so the rest is excused for a lone one only.
    if (samples.size() > 1 || setup_.welded) return;
    std::erase_if(samples, [&](std::size_t i) {
        if (sameSample(got, wanted, i, false)) return hasAStrayLayer(view, shot, wanted, i);
        const bool unblended = got.colour[i].w == 0 && alone.colour[i].w == 0 && clipped.colour[i].w == 0;
        return unblended && alone.depth[i] != clipped.depth[i] && isAChoiceOfSlivers(view, shot, got, i);
    });
}

// Snapping can give a sample to a translucent face that its ray misses, and which so has no place in the order.
bool MeshScene::hasAStrayLayer(View& view, const Shot& shot, const Image& wanted, std::size_t sample) {
    const auto isOnRay = [&](Pass pass, const glm::vec2& id) {
        return pass != Pass::Sorted || liesOnRay(cornersAt({id, 0, 0}, shot.sway), camera(), wanted, sample);
    };
    return renderPlainly(view, shot, {.draws = isOnRay}).colour[sample].w < wanted.colour[sample].w;
}

Image MeshScene::renderPlainly(View& view, const Shot& shot, PlainWay way) {
    way_ = std::move(way);
    Image image = renderUnculled(view, shot).image;
    way_ = {};
    return image;
}

// Where several slivers meet in a sample, a draw may keep some and cull others. Then the face that shows must give that
// depth in some company, and each that could be nearer must fail to be so in another.
bool MeshScene::isAChoiceOfSlivers(View& view, const Shot& shot, const Image& got, std::size_t sample) {
    const auto isNearer = [&](const Image& image) {
        const float ahead = image.depth[sample] - got.depth[sample];
        return camera().clip.reversed ? ahead > 0 : ahead < 0;
    };
    const auto renderOwner = [&](const Image& image, Company company) {
        const glm::vec2 owner(image.colour[sample]);
        return renderPlainly(view, shot, {company, [&](Pass, const glm::vec2& id) { return id == owner; }});
    };
    std::vector<glm::vec2> doubtful;
    const auto isSure = [&](Pass, const glm::vec2& id) { return std::ranges::count(doubtful, id) == 0; };
    bool ownerShows = false;
    for (const Company company : {Company::Nothing, Company::AClippedTriangle}) {
        const Company other = company == Company::Nothing ? Company::AClippedTriangle : Company::Nothing;
        for (Image image; isNearer(image = renderPlainly(view, shot, {company, isSure}));) {
            if (!isSure({}, image.colour[sample]) || isNearer(renderOwner(image, other))) return false;
            doubtful.emplace_back(image.colour[sample]);
        }
        ownerShows = ownerShows || renderOwner(got, company).depth[sample] == got.depth[sample];
    }
    return ownerShows;
}

}  // namespace terracull::test
