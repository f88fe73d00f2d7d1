// Tells whether a picture has any terrain in it, and why not.
#pragma once

#include "scene/scene.hpp"

#include <functional>
#include <span>
#include <string>

namespace viewer {

struct DrawnPicture {
    CameraDesc camera;  ///< The one that it is seen through.
    RenderSettings settings;
    std::span<const std::uint8_t> rgb;
    std::span<const float> depths;  ///< As Renderer::readDepth() gives them.
};

/// Glass and water leave no depth, and fog hides what has some. So where depth does not settle it, the picture is
/// compared with that of `redraw`, which must repeat its frame with the strategy that it is given.
bool showsTerrain(const DrawnPicture& picture, Strategy& strategy,
                  const std::function<std::vector<std::uint8_t>(Strategy&)>& redraw);

/// For a picture without terrain: the cause and its cure, as part of a sentence.
std::string whyNoTerrain(const World& world, const Options& options, const DrawnPicture& picture);

}  // namespace viewer
