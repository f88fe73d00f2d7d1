#pragma once

#include "gl/buffer.hpp"
#include "gl/saved_state.hpp"

#include <glm/vec4.hpp>

#include <initializer_list>

namespace terracull::detail {

class PassData;
struct ViewState;

/// Binds and dispatches the culling shaders for one view. Make it inside a SavedComputeState.
class Dispatcher {
public:
    /// Binds the view's block, its counters and the records.
    explicit Dispatcher(const ViewState& view);

    void use(const Program& program) const { gl_.UseProgram(program.name()); }
    void bindBlocks(std::uint32_t index) const;
    /// Binds the pass's blocks, and its commands for `phase`.
    void bindPass(const PassData& pass, std::size_t phase) const;
    void bindStorage(GLuint first, std::initializer_list<GLuint> buffers) const;
    /// Sets the `parameters` of the program in use.
    void setParameters(const glm::uvec4& values) const { gl_.Uniform4ui(0, values.x, values.y, values.z, values.w); }

    /// Runs a shader that strides over `threads`.
    void run(std::size_t threads) const;
    /// Runs as many work groups as a layout::Counter in the view's control buffer asks for.
    void runFor(std::size_t counterOffset) const { gl_.DispatchComputeIndirect(static_cast<GLintptr>(counterOffset)); }
    /// Between stages: the next reads the lists of the last, and takes its size from them.
    void barrier() const { gl_.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT); }

private:
    const Device& gl_;
    const ViewState& view_;
};

}  // namespace terracull::detail
