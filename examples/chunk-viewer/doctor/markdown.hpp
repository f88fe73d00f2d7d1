#pragma once

#include "doctor/findings.hpp"

namespace viewer {

/// The report. What is wrong comes first. Its headings start at the second level, to fit into another page.
std::string toMarkdown(const Findings& findings);

/// A few words, such as "FAILED: 3 wrong pixels".
std::string outcomeText(const Finding& finding);

}  // namespace viewer
