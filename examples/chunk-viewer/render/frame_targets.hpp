// The textures and framebuffers of one size, sample count and format.
#pragma once

#include "render/gl_objects.hpp"

#include <terracull/culler.hpp>

#include <array>
#include <optional>

namespace viewer {

struct TargetsDesc {
    int width = 0;
    int height = 0;
    int samples = 1;
    GLenum sceneFormat = GL_RGBA8;
    bool stencil = false;

    friend bool operator==(const TargetsDesc&, const TargetsDesc&) = default;
};

struct GBuffer {
    /// Albedo and metallic; normal and roughness; emission and ambient occlusion.
    std::array<Texture, 3> textures;
    Framebuffer geometry;  ///< Those three and the scene's depth.
    Framebuffer lighting;  ///< The scene's colour without its depth, which the lighting pass reads.
};

class FrameTargets {
public:
    explicit FrameTargets(const TargetsDesc& desc);

    [[nodiscard]] const TargetsDesc& desc() const { return desc_; }
    /// Whether terrain is drawn straight into the picture, so that there is nothing to resolve.
    [[nodiscard]] bool direct() const { return !scene_; }

    [[nodiscard]] GLuint picture() const { return picture_.name(); }
    [[nodiscard]] GLuint scene() const { return direct() ? picture_.name() : scene_.name(); }
    [[nodiscard]] GLuint depth() const { return depth_.name(); }
    [[nodiscard]] terracull::DepthSource depthSource() const;
    [[nodiscard]] GLuint pictureFramebuffer() const { return pictureFramebuffer_.name(); }
    [[nodiscard]] GLuint sceneFramebuffer() const { return sceneFramebuffer_.name(); }
    /// Made on first use.
    [[nodiscard]] const GBuffer& gBuffer();

private:
    [[nodiscard]] Texture makeTarget(const char* label, GLenum format) const;

    TargetsDesc desc_;
    std::uint32_t serial_;
    Texture picture_;
    Texture scene_;
    Texture depth_;
    Framebuffer pictureFramebuffer_;
    Framebuffer sceneFramebuffer_;
    std::optional<GBuffer> gBuffer_;
};

}  // namespace viewer
