// The one exception type of the world readers.
#pragma once

#include <stdexcept>

namespace viewer {

/// Input that cannot be read. what() names the file and the cause, ready to show to the user.
class WorldError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace viewer
