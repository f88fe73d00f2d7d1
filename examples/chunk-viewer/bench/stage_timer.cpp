#include "bench/stage_timer.hpp"

#include <utility>

namespace viewer {

StageTimer::StageTimer(bool finishStages) : finishStages_(finishStages) {
    glCreateQueries(GL_TIMESTAMP, kMostMarks, queries_.data());
}

StageTimer::~StageTimer() {
    glDeleteQueries(kMostMarks, queries_.data());
}

void StageTimer::mark(Stage stage) {
    stages_.at(marks_) = stage;
    if (finishStages_) {
        glFinish();
        nanoseconds_[marks_] = static_cast<GLuint64>(watch_.seconds() * 1e9);
    } else {
        glQueryCounter(queries_[marks_], GL_TIMESTAMP);
    }
    ++marks_;
}

std::optional<StageTimes> StageTimer::take() {
    const std::size_t marks = std::exchange(marks_, 0);
    for (std::size_t i = 0; i < marks && !finishStages_; ++i) {
        GLint ready = GL_FALSE;
        glGetQueryObjectiv(queries_[i], GL_QUERY_RESULT_AVAILABLE, &ready);
        if (ready == GL_FALSE) return std::nullopt;
        glGetQueryObjectui64v(queries_[i], GL_QUERY_RESULT, &nanoseconds_[i]);
    }
    StageTimes times{};
    for (std::size_t i = 0; i + 1 < marks; ++i) {
        times.at(static_cast<std::size_t>(stages_[i])) =
            1e-6 * static_cast<double>(static_cast<std::int64_t>(nanoseconds_[i + 1] - nanoseconds_[i]));
    }
    return times;
}

}  // namespace viewer
