// The compute stages from groups to commands.
#pragma once

#include "cull/dispatcher.hpp"

#include <array>

namespace terracull::detail {

/// Further stages that work on what survives the section stage. Terrain is one.
class Refiner {
public:
    /// Sizes ViewState::refinerState for what `pass` holds. Throws LimitExceeded or OutOfMemory.
    virtual void fit(ViewState& view, const PassData& pass) = 0;
    /// The section stage's commands are ready to be read. The caller puts the last barrier.
    virtual void refine(const Dispatcher& dispatcher, ViewState& view, std::size_t phase) = 0;

protected:
    ~Refiner() = default;
};

/// A shader's two variants, by phase. Throws ShaderFailed.
std::array<Program, 2> compilePhases(const Device& gl, const char* name);

class ChunkCuller {
public:
    /// Throws ShaderFailed.
    explicit ChunkCuller(const Device& gl);

    /// Writes the commands of every pass for one phase. Call it inside a SavedComputeState.
    void run(ViewState& view, std::size_t phase) const;

private:
    void cullGroups(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const;
    void cullSections(const Dispatcher& dispatcher, const ViewState& view, std::size_t phase) const;
    void sortSections(const Dispatcher& dispatcher, const ViewState& view, const PassData& pass) const;
    void cullBoxes(const Dispatcher& dispatcher, const ViewState& view) const;

    const Device& gl_;
    std::array<Program, 2> groups_;
    std::array<Program, 2> sections_;
    std::array<Program, 2> sort_;  // The second is the last round.
    Program boxes_;
};

}  // namespace terracull::detail
