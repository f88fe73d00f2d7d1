#include "render/tunings.hpp"

namespace viewer {

Tunings Tunings::forDriver(const terracull::DriverInfo& driver) {
    return {.flushBetweenPasses = isLlvmpipe(driver.renderer)};
}

std::vector<terracull::DriverNote> Tunings::notes() const {
    std::vector<terracull::DriverNote> notes;
    if (flushBetweenPasses) {
        notes.push_back(
            {"flush-between-passes",
             "llvmpipe starts to fill pixels at a flush, so one after the solid pass lets it fill that pass "
             "while it sets up the cutout one."});
    }
    return notes;
}

bool isLlvmpipe(std::string_view renderer) {
    return renderer.starts_with("llvmpipe");
}

}  // namespace viewer
