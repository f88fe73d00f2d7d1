// What a view remembers of one page: for each face, whether to draw it early, and for each cluster, whether it is
// proven, which means that a face of it that was drawn early has been found to show. The face bits of 32 clusters take
// 16 words, and their proofs take the 17th.

layout(std430, binding = 5) restrict buffer FaceHistory { uint faceHistory[]; };

const uint kWholeCluster = (1u << kFacesPerCluster) - 1u;

uint historyWord(uint cluster) {
    return cluster / 2u + cluster / kClustersPerHistoryRun;
}

uint proofWord(uint cluster) {
    return (cluster / kClustersPerHistoryRun + 1u) * kWordsPerHistoryRun - 1u;
}

uint historyOf(uint cluster) {
    return faceHistory[historyWord(cluster)] >> (cluster % 2u * kFacesPerCluster) & kWholeCluster;
}

// Meaningless while the cluster has no history.
bool proofOf(uint cluster) {
    return (faceHistory[proofWord(cluster)] >> (cluster % kClustersPerHistoryRun) & 1u) != 0u;
}

// Clusters share words, and may be in different threads.
void changeHistory(uint cluster, uint before, uint after) {
    if (before != after) atomicXor(faceHistory[historyWord(cluster)], (before ^ after) << (cluster % 2u * kFacesPerCluster));
}

void addProof(uint cluster) {
    atomicOr(faceHistory[proofWord(cluster)], 1u << (cluster % kClustersPerHistoryRun));
}

void dropProof(uint cluster) {
    atomicAnd(faceHistory[proofWord(cluster)], ~(1u << (cluster % kClustersPerHistoryRun)));
}
