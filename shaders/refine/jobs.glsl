// What a thread that takes a job knows of its cluster.

#include "page_work.glsl"

struct Section {
    vec3 origin;  // From the anchor, in whole numbers.
    uint level;
    uint endFace;
};

uint clusterOf(uvec2 job) {
    return job.x & ((1u << kJobCountShift) - 1u);
}

uint faceCountOf(uvec2 job) {
    return job.x >> kJobCountShift;
}

// `info` is that of the job's span.
Section sectionOf(uvec2 job, uint info) {
    return Section(vec3(spans[job.y].origin - tcView.anchor), levelOf(info), spans[job.y].sortKey);
}

uint jobCount() {
    return min(pageWork[workIndex].jobs[LATE].count, jobRoom);
}
