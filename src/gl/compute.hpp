// Runs compute shaders on bindings that are borrowed from the host.
#pragma once

#include "gl/buffer.hpp"
#include "gl/program.hpp"
#include "gl/saved_state.hpp"
#include "gl/texture.hpp"

#include <concepts>
#include <optional>

namespace terracull::detail {

/// What is bound where a shader has an input that this run will not touch. GL leaves a dispatch undefined if an active
/// storage block has no buffer (OpenGL 4.6, section 7.8), and drivers warn of empty texture units.
struct ComputeDefaults {
    /// Throws OutOfMemory.
    explicit ComputeDefaults(const Device& gl);

    std::vector<Buffer> buffers;  ///< By binding, since blocks that are `restrict` must not share one.
    Texture texture;
    /// For every texture, since the host's own settings might compare, filter, or leave it incomplete.
    Sampler sampler;
};

/// Borrows the program, uniform-buffer bindings 0 to 2, storage bindings 0 to 7 and the dispatch buffer while it
/// lives, and texture units 0 and 1 and image unit 0 from when they are first used.
class Compute {
public:
    struct Storage {
        std::string_view block;  ///< As the shader names it.
        BufferRange range;
    };
    struct Parameter {
        Parameter(std::string_view uniformName, std::integral auto number)
            : uniform(uniformName), value(static_cast<std::uint32_t>(number)) {}

        std::string_view uniform;
        std::uint32_t value;
    };

    Compute(const Device& gl, const ComputeDefaults& defaults, const char* label);

    [[nodiscard]] DebugGroup stage(const char* label) const { return {gl_, label}; }

    /// Every storage block and parameter of the program must be given. Names that it lacks are passed over, since a
    /// variant may not need them. Throws ShaderFailed.
    void use(const Program& program, std::initializer_list<Storage> storage = {},
             std::initializer_list<Parameter> parameters = {});
    void bindUniforms(std::uint32_t binding, const BufferRange& range) const;
    /// Texture 0 binds the default one.
    void bindTexture(std::uint32_t unit, GlName texture, TextureKind kind = TextureKind::Plain);
    /// `as` must have the size of its own format (section 8.26).
    void bindImage(const Texture& texture, TextureFormat as = TextureFormat::Float);

    /// Runs so many work groups, or as many as the driver allows.
    void dispatch(std::size_t x, std::size_t y = 1);
    /// Runs as many as three words of `counts` ask for.
    void dispatchIndirect(const Buffer& counts, std::size_t offsetBytes);

    /// What is dispatched next will see the buffers that have been written, and may take its size from them. The
    /// barrier is issued only if something was dispatched before it, and something is after it.
    void barrier();
    /// What is dispatched next will store nothing until the draws before it have done their reading (section 7.13.2).
    void barrierAfterDraws() { barrierDue_ |= GL_SHADER_STORAGE_BARRIER_BIT; }
    /// As barrier(), for images, which may next be read as images or as textures.
    void imageBarrier();
    /// Lets shaders read a texture that is attached to a framebuffer and has just been drawn to (section 9.3.1).
    void attachmentBarrier() const;
    /// Makes all that was written ready for draws, copies and the next frame's dispatches.
    void finish();

private:
    void beforeDispatch();

    const Device& gl_;
    const ComputeDefaults& defaults_;
    DebugGroup group_;
    SavedProgram program_;
    SavedBuffer dispatchBuffer_;
    SavedBufferRanges uniforms_;
    SavedBufferRanges storage_;
    std::optional<SavedActiveTexture> activeTexture_;
    std::array<std::optional<SavedTexture>, 2> plainTextures_;
    std::optional<SavedTexture> otherTexture_;
    std::optional<SavedImage> image_;

    GlName programInUse_ = 0;
    GlName countsInUse_ = 0;
    bool hasDispatched_ = false;
    GLbitfield barrierDue_ = 0;
};

}  // namespace terracull::detail
