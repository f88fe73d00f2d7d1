// The point lights of a frame: those that reach into the view, and which of them reach each tile and depth.
#pragma once

#include "render/frame_block.hpp"
#include "render/gl_objects.hpp"
#include "render/point_light.hpp"
#include "render/program_cache.hpp"

namespace viewer {

struct PixelBox {
    glm::ivec2 min{0};
    glm::ivec2 size{0};
};

class LightLists {
public:
    /// As Renderer::setLights().
    void set(std::span<const PointLight> lights);

    /// Keeps the lights that touch the frustum, uploads them nearest first, and describes them in `block`.
    void gather(const CameraDesc& camera, FrameBlock& block);
    /// Binds what gather() uploaded.
    void bind() const;
    /// For the tiled path. The block that gather() filled must be bound.
    void bin(ProgramCache& programs, const FrameBlock& block);

    /// In view or not, so that turning toward a light compiles no program.
    [[nodiscard]] bool any() const { return !all_.empty(); }
    /// Of the gathered lights.
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(gathered_.size()); }
    /// Holds every pixel that a gathered light can reach.
    [[nodiscard]] PixelBox pixelsReached(std::uint32_t index, const FrameBlock& block) const;

private:
    /// Mirrors shaders/lights.glsl.
    struct Light {
        glm::vec3 centre;
        float radius;
        glm::vec3 intensity;
        float axisDistance;
    };

    std::vector<PointLight> all_;
    std::vector<Light> gathered_;
    Buffer lights_;
    Buffer tileMasks_;
    Buffer depthSlices_;
};

}  // namespace viewer
