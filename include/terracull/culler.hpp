// The culler for hosts that keep their own meshes, buffers and shaders. A frame of one view is:
//
//     view.setCamera(...);
//     culler.cullEarly(view);        view.batch(pass).draw(Phase::Early)  for each opaque pass
//     culler.cullLate(view, depth);  view.batch(pass).draw(Phase::Late)   for each pass, the sorted one last
//
// Every call leaves GL state as it found it, and throws GlFailed or OutOfMemory if a GL call of its own fails. But a
// draw that GL refuses for the host's state only logs a warning. See CullerDesc::restoreState for the alternative.
//
// Threads: the thread on which the context is current, the destructor included. Instances share nothing.
#pragma once

#include <terracull/context.hpp>
#include <terracull/passes.hpp>
#include <terracull/view.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace terracull {

namespace detail {
class Pipeline;
}

// X11 defines None as a macro.
#pragma push_macro("None")
#undef None
/// The depth that the early phase was drawn into. It must cover the camera's viewport, with its sample count.
struct DepthSource {
    /// `Nothing` is `None`, for a file that includes X11.
    enum class Kind { None, Texture, Framebuffer, Prepass, Nothing = None };

    /// Nothing is taken to be hidden.
    static DepthSource none() { return {}; }
    /// Level 0 of a 2D or 2D array depth texture, multisampled or not.
    static DepthSource texture(GlName texture, int layer = 0) { return {Kind::Texture, texture, layer}; }
    /// A copy of a framebuffer's depth; 0 is the window's.
    static DepthSource framebuffer(GlName framebuffer) { return {Kind::Framebuffer, framebuffer, 0}; }
    /// What was drawn into View::beginPrepass().
    static DepthSource prepass() { return {Kind::Prepass, 0, 0}; }

    Kind kind = Kind::None;
    GlName name = 0;
    int layer = 0;
    /// Without CullerDesc::restoreState, a source is checked only when it or the viewport is new to the view. Change
    /// this when a name gets other storage or attachments while the viewport stays the same.
    std::uint32_t revision = 0;
};
#pragma pop_macro("None")

struct CullerDesc {
    GlLoader loadGl = {};
    LogCallback log = {};  ///< Without one, warnings go to stderr.
    std::uint32_t initialSlots = 16384;
    std::size_t stagingBytes = std::size_t{4} << 20;  ///< To start with. It grows while the GPU is behind.
    /// False draws with zero-count commands instead, for drivers that mishandle indirect counts.
    bool indirectCount = true;
    /// False spares the driver every glGet and glIs of a steady frame. What a call borrows is then left at GL's
    /// default instead of being put back, and GL errors are the host's to read; see docs/integration.md.
    bool restoreState = true;
};

/// Something that the library knows about the driver in use.
struct DriverNote {
    std::string name;  ///< A fixed identifier, such as "hoist-uniforms".
    std::string text;  ///< For people: a workaround's reason, or a fault's effect and its cure.
};

/// The driver, its limits and the paths chosen for it.
struct DriverInfo {
    std::string renderer;
    std::string version;
    std::size_t maxStorageBlockBytes = 0;
    std::uint32_t maxWorkGroups = 0;
    int subpixelBits = 0;
    std::uint32_t maxSections = 0;  ///< Over all passes.
    bool indirectCount = false;
    bool occlusion = false;                    ///< False if the driver failed to read back a known depth.
    std::vector<DriverNote> workarounds = {};  ///< Those in force, tunings included.
    std::vector<DriverNote> faults = {};       ///< Known faults that the library cannot work around.
};

/// GPU memory that all views share; see also View::memory().
struct MemoryStats {
    std::size_t liveBytes = 0;
    std::size_t reservedBytes = 0;  ///< Live bytes and room to grow.
    std::size_t stagingBytes = 0;
};

/// What a store's commit() applied.
struct CommitResult {
    std::size_t sections = 0;
    std::size_t bytes = 0;
    std::size_t batchesLeft = 0;
};

class TERRACULL_API TerrainCuller {
public:
    /// Starts with the three default passes, each a PassDesc{} (the third `sorted`); see PassState::configure().
    /// Throws UnsupportedContext, ShaderFailed or OutOfMemory.
    explicit TerrainCuller(const CullerDesc& desc);
    TerrainCuller(TerrainCuller&&) noexcept;
    TerrainCuller& operator=(TerrainCuller&&) noexcept;
    ~TerrainCuller();

    [[nodiscard]] RenderPassIndex& passes();
    [[nodiscard]] PassState& passState(Pass pass);
    [[nodiscard]] SectionMetaBuffer& sections();

    [[nodiscard]] View createView(const ViewSettings& settings = {});

    /// Uploads what changed, and keeps what is in the frustum and was seen in the view's last frame.
    /// Throws NoCamera, OutOfOrder for a spoilt list, or OutOfMemory if the view's own tables or textures must grow.
    void cullEarly(View& view);
    /// Keeps whatever else is not hidden by `depth`, and orders the sorted passes. Throws OutOfOrder or
    /// UnusableDepth and, when the viewport or kind of depth is new, OutOfMemory, LimitExceeded or ShaderFailed.
    void cullLate(View& view, const DepthSource& depth);

    [[nodiscard]] const DriverInfo& driver() const;
    [[nodiscard]] MemoryStats memory() const;

private:
    friend class detail::Pipeline;

    std::unique_ptr<detail::Pipeline> pipeline_;
};

/// GLSL for after a vertex shader's `#version` (430 or later) and `#extension` lines. It defines
/// `vec3 terracullDrawOffset()` and `uint terracullDrawWord()`; see DrawDataSlots. It takes every name that starts with
/// `terracull`, `Terracull`, `tc`, `Tc` or `TC_`.
TERRACULL_API std::string drawDataGlsl(int storageBinding);

}  // namespace terracull
