// `run` compiles this with every public header put before foreign_macros.hpp, and again with them put after it.
#include <terracull/terrain.hpp>

#ifndef None
static_assert(terracull::Indexing::None == terracull::Indexing::Unindexed);
static_assert(terracull::DepthSource::Kind::None == terracull::DepthSource::Kind::Nothing);
#endif

#include "foreign_macros.hpp"

#ifndef _WIN32
static_assert(None == 0L, "X11's macro is still the host's to use");
#endif
static_assert(static_cast<int>(terracull::Indexing::Unindexed) == 0);
static_assert(terracull::DepthSource{}.kind == terracull::DepthSource::Kind::Nothing);
