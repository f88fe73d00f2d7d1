// What lighting needs to know of a point, and what the G-buffer holds.
struct Surface {
    vec3 position;
    vec3 albedo;
    float metallic;
    vec3 normal;
    float roughness;
    vec3 emission;  // 0 to 1, of kEmissionRadiance. It includes the saved light of lamps.
    float occlusion;
    float skyLevel;  // 1 in the open, and 0 in a cave.
};

const float kEmissionRadiance = 2.5;
