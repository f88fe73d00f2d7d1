#pragma once

#include "render/render_settings.hpp"
#include "scene/stopwatch.hpp"

#include <glad/gl.h>

#include <optional>

namespace viewer {

using StageTimes = std::array<double, kStageCount>;  ///< In milliseconds.

/// Times the stages of one frame at a time, by timestamp queries that are read only once they are ready.
class StageTimer {
public:
    /// With `finishStages` it waits for the GPU after each stage and reads the wall clock instead. That slows the
    /// frame, but a software driver's timestamps leave out whatever it runs on the calling thread.
    explicit StageTimer(bool finishStages);
    StageTimer(const StageTimer&) = delete;
    StageTimer& operator=(const StageTimer&) = delete;
    ~StageTimer();

    void mark(Stage stage);
    /// The frame that was marked, if the GPU has finished it. Either way, a new one starts.
    [[nodiscard]] std::optional<StageTimes> take();

private:
    static constexpr std::size_t kMostMarks = kStageCount + 1;

    bool finishStages_;
    Stopwatch watch_;
    std::size_t marks_ = 0;
    std::array<GLuint, kMostMarks> queries_{};
    std::array<Stage, kMostMarks> stages_{};
    std::array<GLuint64, kMostMarks> nanoseconds_{};
};

}  // namespace viewer
