// What a view remembers of one page: for each quad, whether to draw it early, and for each cluster, whether any quad of
// it that was drawn early has proven to be seen. The bits of 32 clusters take 16 words and then 1.

layout(std430, binding = TC_STORAGE_OWN + 2) restrict buffer QuadHistory { uint quadHistory[]; };

const uint kWholeCluster = (1u << kQuadsPerCluster) - 1u;

uint historyWord(uint cluster) {
    return cluster / 2u + cluster / kClustersPerHistoryRun;
}

uint proofWord(uint cluster) {
    return (cluster / kClustersPerHistoryRun + 1u) * kWordsPerHistoryRun - 1u;
}

uint historyOf(uint cluster) {
    return quadHistory[historyWord(cluster)] >> (cluster % 2u * kQuadsPerCluster) & kWholeCluster;
}

// Meaningless while the cluster has no history.
bool proofOf(uint cluster) {
    return (quadHistory[proofWord(cluster)] >> (cluster % kClustersPerHistoryRun) & 1u) != 0u;
}

// Clusters share words, and may be in different threads.
void changeHistory(uint cluster, uint before, uint after) {
    if (before != after) atomicXor(quadHistory[historyWord(cluster)], (before ^ after) << (cluster % 2u * kQuadsPerCluster));
}

void addProof(uint cluster) {
    atomicOr(quadHistory[proofWord(cluster)], 1u << (cluster % kClustersPerHistoryRun));
}

void dropProof(uint cluster) {
    atomicAnd(quadHistory[proofWord(cluster)], ~(1u << (cluster % kClustersPerHistoryRun)));
}
