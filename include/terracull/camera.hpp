// What a view looks through, and the frustum that follows from it. Needs no GL.
// Threads: any.
#pragma once

#include <terracull/error.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

namespace terracull {

/// As given to glViewport, but never negative. The size has no default; an empty viewport is valid and draws nothing.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = -1;
    int height = -1;
    int samples = 1;  ///< Of the framebuffer drawn to.
};

/// The GL state that the host draws with. The defaults are GL's. glDepthRange must be 0 to 1.
struct ClipConvention {
    bool reversed = false;    ///< Nearer is greater.
    bool zeroToOne = false;   ///< glClipControl's GL_ZERO_TO_ONE.
    bool upperLeft = false;   ///< glClipControl's GL_UPPER_LEFT.
    bool depthClamp = false;  ///< GL_DEPTH_CLAMP: there is no near or far plane.
};

struct Camera {
    /// The world position that the matrix and all per-draw offsets are relative to. Keep it at or near the eye.
    glm::dvec3 origin{0.0};
    /// The final matrix, with any bobbing, jitter or shear. The eye is derived from it.
    glm::dmat4 clipFromOrigin{0.0};
    Viewport viewport = {};
    ClipConvention clip = {};
};

/// The part of the frustum block that changes from pass to pass.
struct FrustumControl {
    std::int32_t entryCount = 0;
    std::int32_t firstIndexMask = 0;
    std::int32_t bypassFrustum = 0;
    std::int32_t flags = 0;  ///< Its bits are private to the library's shaders.
    std::int32_t firstEntry = 0;
    std::int32_t verticesPerPrimitive = 0;
    std::int32_t indicesPerPrimitive = 0;
};

/// The 160 bytes of the std140 block in docs/layouts.md.
using FrustumBlock = std::array<std::byte, 160>;

/// Gribb-Hartmann planes, and the eye, from a camera.
class TERRACULL_API FrustumExtractor {
public:
    /// Throws InvalidCamera for a matrix that is degenerate, not finite or at odds with `clip.reversed`,
    /// CoordinateOutOfRange for an eye past 2^28, and InvalidArgument for a viewport with a negative field.
    explicit FrustumExtractor(const Camera& camera);

    /// The centre of projection, in the world. Under a parallel projection, the camera's origin.
    [[nodiscard]] const glm::dvec3& eye() const noexcept { return eye_; }
    /// Under a parallel projection, the unit direction that points back at the viewer. Otherwise zero.
    [[nodiscard]] const glm::dvec3& towardViewer() const noexcept { return towardViewer_; }
    /// The eye, rounded down to a multiple of 16.
    [[nodiscard]] const glm::ivec3& anchor() const noexcept { return anchor_; }
    /// Left, right, bottom, top, near, far: inward, normalised, relative to the anchor. An absent one is (0, 0, 0, 1).
    [[nodiscard]] const std::array<glm::vec4, 6>& planes() const noexcept { return planes_; }

    [[nodiscard]] FrustumBlock block(const FrustumControl& control) const noexcept;

private:
    glm::dvec3 eye_{0.0};
    glm::dvec3 towardViewer_{0.0};
    glm::ivec3 anchor_{0};
    std::array<glm::vec4, 6> planes_{};
    Viewport viewport_;
};

}  // namespace terracull
