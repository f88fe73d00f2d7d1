uint hash(uvec3 key) {
    uint h = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u + key.z * 0xC2B2AE3Du;
    h = (h ^ (h >> 15u)) * 0x2C1B3C6Du;
    return h ^ (h >> 13u);
}
