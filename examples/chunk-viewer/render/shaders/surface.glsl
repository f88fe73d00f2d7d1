// What lighting needs to know of a point, and what the G-buffer holds.
struct Surface {
    vec3 position;
    vec3 albedo;
    float metallic;
    vec3 normal;
    float roughness;
    vec3 emission;  // 0 to 1, of kEmissionRadiance.
    float occlusion;
};

const float kEmissionRadiance = 2.5;
