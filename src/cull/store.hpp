// How a store plugs into the culler. A store keeps geometry of its own, registers its sections in passes that it has
// taken over, and carries on from the section stage.
#pragma once

#include "packing/layouts.hpp"

#include <terracull/view.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace terracull::detail {

class Compute;
class Uploader;
class ViewCamera;
struct ViewFrame;

/// A store has three steps in each phase, with a barrier after each. The sort of the sorted passes runs beside them.
/// A step may put barriers of its own between its dispatches, but each adds to every frame's fixed cost.
enum class StoreStep {
    First,  ///< Every span is ready. A sorted pass's are not in order yet, and can be read in this step alone.
    Second,
    Last,  ///< It must leave the draws ready.
};

/// A store's steps in a round of a guess, which uses the late phase's spans. Each round has the first, and one other.
enum class GuessStep { Clusters, DrawFaces, MarkFaces };

/// How a view's lists served in one frame.
struct ListUse {
    bool overflowed = false;
    double ofBudget = 0.0;  ///< The most that a pass wanted.
};

/// A store's part of one view.
class StoreView {
public:
    virtual ~StoreView() = default;

    /// Sizes its buffers for what the store holds. Throws LimitExceeded or OutOfMemory.
    virtual void fit(const ViewSettings& settings) = 0;
    /// Takes in what a frame reported.
    virtual ListUse noteUse(const layout::Tallies& tallies) = 0;
    /// Sizes its lists for what the view has lately drawn, as far as there is memory. True if one grew.
    virtual bool fitLists(std::size_t viewportPixels) = 0;
    virtual void beginFrame(const ViewFrame& frame) = 0;
    /// Makes its counters as beginFrame() left them.
    virtual void emptyCounters() const = 0;
    /// Starts compiling what guess() needs.
    virtual void prepareToGuess() const = 0;
    virtual void guess(GuessStep step, Compute& compute, const ViewFrame& frame) const = 0;
    virtual void cull(StoreStep step, Compute& compute, const ViewFrame& frame, std::size_t phase) const = 0;
    /// Binds the store's geometry as `camera` sees it, and issues the commands of one part of one of its passes.
    virtual void draw(const ViewFrame& frame, Pass pass, Phase phase, std::uint32_t part,
                      const ViewCamera& camera) const = 0;
    [[nodiscard]] virtual bool hasPart(const ViewFrame& frame, Pass pass, std::uint32_t part) const = 0;
    virtual void addMemory(ViewMemory& memory) const = 0;
};

class Store {
public:
    /// Whether it wants spans of its unsorted passes. If not, they get commands, as a host's do.
    [[nodiscard]] virtual bool refines(const ViewSettings& settings) const = 0;
    /// Whether it takes those spans down to faces, and so can draw them into a guess.
    [[nodiscard]] virtual bool cullsFaces(const ViewSettings& settings) const { return refines(settings); }
    /// If its vertex shader lifts overlays or sinks walls by TcView::lift: as TerrainDesc::depthBits.
    [[nodiscard]] virtual std::optional<int> depthBits() const { return std::nullopt; }
    [[nodiscard]] virtual std::unique_ptr<StoreView> makeView() const = 0;

protected:
    ~Store() = default;
};

/// What a store has yet to upload. It goes with the changes to the tables.
class Uploads {
public:
    [[nodiscard]] virtual bool hasChanges() const = 0;
    virtual void send(Uploader& uploader) = 0;
    virtual void forgetChanges() noexcept = 0;

protected:
    ~Uploads() = default;
};

/// What a store does between frames.
class Upkeep : public Uploads {
public:
    /// A view's last frame has ended, and its next is about to begin.
    virtual void beforeFrame() = 0;

protected:
    ~Upkeep() = default;
};

/// What a store says of a pass, beyond its PassDesc. The defaults are those of a host's pass.
struct PassTraits {
    /// Hosts cannot change the sections of a store's pass.
    const Store* store = nullptr;
    /// Its vertices are placed from the eye, so they have none of the float error that a far Camera::origin brings.
    bool placedFromEye = false;
    /// Added to the padding, times the size of a section's cells.
    float paddingPerCell = 0.0F;
    /// Keeps just the sections that would give way to their children, if they had them.
    bool onlyTooCoarse = false;
    /// If not 0, nothing is drawn, and the keys of the kept sections come back with the view's report. That has room
    /// for so many more than it has reason to expect.
    std::uint32_t reportedSections = 0;
    /// Its sort ends in commands, as a host's does, and not in spans.
    bool sortsToCommands = false;
    /// A section that lies flat on a side of its cell is sorted apart from those inside the cell.
    bool sortsBorders = false;
    /// Added to the origins of its sections.
    glm::vec3 gridOffset{0.0F};
    /// How large its vertex shader's sums can be beyond their results, in blocks.
    float vertexReach = 0.0F;
    /// Its vertex shader drops what is seen edge-on, and with the second what is seen from behind, unless the host may
    /// have displaced it.
    bool keepsDisplacedEdgeOn = false;
    bool keepsDisplacedBacks = false;
    /// Told the key of a section whose facings the host has set. It must not throw.
    std::function<void(std::uint64_t)> onFacingsSet = {};
};

}  // namespace terracull::detail
