// A worn print: sepia, grain, scratches and a vignette.
#include "filter.glsl"
#include "random.glsl"

const vec3 LUMA = vec3(0.2125, 0.7154, 0.0721);
const vec3 SEPIA_CURVES = vec3(1.25, 1.42, 1.62);  // brown shadows, white highlights
const float GRAIN_SIZE = 2.0;
const float LANE_WIDTH = 128.0;  // A lane holds at most one scratch.

float grain(vec2 point) {
    uvec2 cell = uvec2(ivec2(point / GRAIN_SIZE + 0.25));
    uint key = cell.x + cell.y * 4096u;
    // Grains that share a pixel would mostly cancel out.
    return (random(key) - random(~key)) * min(1.0, GRAIN_SIZE / pixel_size);
}

// Positive for a light scratch, negative for a dark one.
float scratch(vec2 point) {
    float lane = floor(point.x / LANE_WIDTH);
    uint key = uint(int(lane)) * 4u + 900u;
    float x = (lane + 0.1 + 0.8 * random(key)) * LANE_WIDTH + 2.0 * sin(point.y / 260.0 + lane);
    float width = max(2.2, pixel_size);
    float line = max(0.0, 1.0 - abs(point.x - x) / width) * 2.2 / width;
    float wear = smoothstep(0.3, 0.8, wander(point.y / 240.0 + lane * 31.0));
    // The middle of the stage, where faces are, is spared.
    float kind = abs(x - stage.x / 2.0) < 200.0 ? 1.0 : random(key + 1u);
    return line * wear * (kind < 0.2 ? 1.0 : kind < 0.35 ? -1.0 : 0.0);
}

vec4 filtered(vec2 point) {
    vec4 color = color_at(point);
    float luma = dot(color.rgb, LUMA);
    vec3 aged = pow(vec3(clamp(luma / max(color.a, 1e-4), 1e-6, 1.0)), SEPIA_CURVES) * color.a;
    aged += grain(point) * (0.03 * color.a + 0.06 * luma);
    float mark = 0.5 * scratch(point);
    aged = mix(aged, vec3(mark > 0.0 ? color.a : 0.0), abs(mark));
    float from_center = length((in_frame(point) - 0.5) * 2.0);
    return vec4(aged * (1.0 - 0.85 * smoothstep(0.45, 1.45, from_center)), color.a);
}
