// Puts the real file and line into a driver's log of a shader that was pasted together from several files.
//
// The build marks each change of file with `#line LINE NUMBER // path`. Mesa reports NUMBER as 0 for most errors, so
// the log is taken from a copy without the marks, whose lines count straight through, and traced back here.
#pragma once

#include <string>
#include <string_view>

namespace viewer {

/// The same lines, with each mark made a comment.
std::string withoutLineMarks(std::string source);

/// `log` is that of withoutLineMarks(source). Each `0:LINE` or `0(LINE)` that opens a message becomes `path:line`.
std::string withRealPlaces(std::string_view log, const std::string& source);

}  // namespace viewer
