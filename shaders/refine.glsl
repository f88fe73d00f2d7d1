// What the cluster and quad stages share. Each dispatch works on the spans of one pass in one page.

layout(std430, binding = TC_STORAGE_RECORDS) restrict readonly buffer Records { TcRecord records[]; };
layout(std430, binding = TC_STORAGE_COMMANDS) restrict buffer Commands { Command commands[]; };
// A job is a cluster below its quad count, then the index of its span's command.
layout(std430, binding = TC_STORAGE_OWN + 1) restrict buffer Jobs { uvec2 jobs[]; };
layout(location = 0) uniform uvec4 parameters;  // batch; first job; job capacity; quad list capacity

// Out of room: the span is drawn as it stands.
void drawWhole(uint command) {
    if (atomicExchange(commands[command].instanceCount, 1u) == 0u) {
        atomicAdd(tallies.passes[pass.index].elements[LATE], commands[command].count);
        batches[parameters.x].drawCount[LATE] = batches[parameters.x].commands[LATE].count;
    }
}
