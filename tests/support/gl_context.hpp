// The process's GL context, and the few GL objects that a test host needs.
#pragma once

#include <glad/gl.h>
#include <headless_context.h>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace terracull::test {

inline constexpr glm::ivec2 kWindowSize{128, 96};

/// Makes a debug context current, in which any GL error fails the running test. Throws if there is none.
HeadlessContext* openContext();
/// Makes the context that all tests share current, opening it on first use.
void useSharedContext();

/// Throws with the driver's log. The caller deletes the program.
GLuint linkProgram(std::initializer_list<std::pair<GLenum, std::string>> stages);

inline GLuint currentInteger(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

template <typename T>
std::vector<T> readBuffer(GLuint buffer, std::size_t offsetBytes, std::size_t count) {
    std::vector<T> values(count);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (count > 0) {
        glGetNamedBufferSubData(buffer, static_cast<GLintptr>(offsetBytes), static_cast<GLsizeiptr>(count * sizeof(T)),
                                values.data());
    }
    return values;
}

/// Every sample of a target, row by row from the bottom, the samples of a pixel together.
struct Image {
    glm::ivec2 size{0};
    int samples = 1;
    std::vector<float> depth;
    std::vector<glm::vec4> colour;
};

struct TargetDesc {
    enum class Depth { Texture, ArrayLayer, Renderbuffer, Window };

    glm::ivec2 size{1};
    int samples = 1;
    GLenum depthFormat = GL_DEPTH_COMPONENT32F;
    Depth depth = Depth::Texture;

    friend bool operator==(const TargetDesc&, const TargetDesc&) = default;
};

/// A framebuffer of RGBA32F colour and any depth, or the window, of which only depth is read.
class Target {
public:
    static constexpr int kArrayLayer = 2;

    explicit Target(const TargetDesc& desc);
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    ~Target();

    [[nodiscard]] const TargetDesc& desc() const { return desc_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    [[nodiscard]] GLuint depthTexture() const { return depth_; }
    /// Binds it, and clears colour to zero.
    void clear(float depth) const;
    [[nodiscard]] Image read() const;

private:
    void readSamples(Image& image) const;

    TargetDesc desc_;
    GLuint framebuffer_ = 0;
    GLuint colour_ = 0;
    GLuint depth_ = 0;
    GLuint renderbuffer_ = 0;
};

}  // namespace terracull::test
