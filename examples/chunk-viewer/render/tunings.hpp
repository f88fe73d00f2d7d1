// What the renderer does differently for one driver.
#pragma once

#include <terracull/culler.hpp>

#include <vector>

namespace viewer {

struct Tunings {
    bool flushBetweenPasses = false;

    static Tunings forDriver(const terracull::DriverInfo& driver);
    /// The name and reason of each that is on.
    [[nodiscard]] std::vector<terracull::DriverNote> notes() const;
};

/// Whether a GL_RENDERER string is that of Mesa's software driver, and not of a layer such as Zink on top of it.
bool isLlvmpipe(std::string_view renderer);

}  // namespace viewer
