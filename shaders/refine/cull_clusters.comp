#version 450
// The cluster stage. The early phase keeps the clusters that have a history, and the late one those that may show.

#define SEARCH_PIXELS 0
#include "cluster_stage.glsl"

// How far the depth search goes down. Clusters with a history mostly pass anyway, and should not lose it lightly.
const int kNewClusterLevels = 2;
const int kKnownClusterLevels = 1;
const uint kJobsPerWorkGroup = kShortItemsPerThread * kWorkGroupSize;

void cullCluster(uint cluster, Parent parent) {
    uint history = historyOf(cluster);
#if LATE
    uint sight = sightOf(cluster, parent, surfacesOfPass(), history != 0u ? kKnownClusterLevels : kNewClusterLevels);
    bool whole = sight != kUnseen && !addJob(cluster, parent, kJobsPerWorkGroup);
    // A cluster that the face stage will not see is remembered whole if it may show, and forgotten if it cannot.
    changeHistory(cluster, history, whole ? kWholeCluster : sight != kUnseen ? history : 0u);
    if (whole) dropProof(cluster);
#else
    bool whole = history != 0u && !addJob(cluster, parent, kJobsPerWorkGroup);
#endif
    if (whole) drawWhole(parent.span);
}
