#pragma once

// IWYU pragma: begin_exports
#include "astrail/bake.hpp"
#include "astrail/error.hpp"
#include "astrail/geometry.hpp"
#include "astrail/goal.hpp"
#include "astrail/graph.hpp"
#include "astrail/grid.hpp"
#include "astrail/grid_edits.hpp"
#include "astrail/indexed_heap.hpp"
#include "astrail/limits.hpp"
#include "astrail/link.hpp"
#include "astrail/outcome.hpp"
#include "astrail/path.hpp"
#include "astrail/profile.hpp"
#include "astrail/query.hpp"
#include "astrail/save.hpp"
#include "astrail/searcher.hpp"
#include "astrail/smoothing.hpp"
#include "astrail/state_searcher.hpp"
// IWYU pragma: end_exports
