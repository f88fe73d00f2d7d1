#version 450
// The cluster stage of a guess. In the last round, a section that had no history loses what is left of an older one.

#define SEARCH_PIXELS 0
#include "cluster_stage.glsl"

const int kClusterLevels = 1;  // Of the depth search.

void cullCluster(uint cluster, Parent parent) {
    if (tcView.guessMarks != 0u && (parent.info & kDrawnEarly) == 0u) changeHistory(cluster, historyOf(cluster), 0u);
    if (sightOf(cluster, parent, surfacesToGuess(), kClusterLevels) != kUnseen) {
        addJob(cluster, parent, kWorkGroupSize / tcView.guessLanes);
    }
}
