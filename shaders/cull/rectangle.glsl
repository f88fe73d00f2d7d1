// Calls `work` with each place in a rectangle, whatever the size of the dispatch. It tests at the bottom, as FOR_EACH does.
#define FOR_EACH_IN(work, size)                                                                   \
    for (uvec2 place = gl_GlobalInvocationID.xy, end = uvec2(size);;) {                           \
        if (all(lessThan(place, end))) work(ivec2(place));                                        \
        uvec2 next = place + gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;                           \
        place = next.x < end.x ? uvec2(next.x, place.y) : uvec2(gl_GlobalInvocationID.x, next.y); \
        if (place.y >= end.y) break;                                                              \
    }
