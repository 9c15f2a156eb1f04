// Mixes what was there with `image`. Each kind says when a point changes, from 0 to 1.
#include "filter.glsl"
uniform sampler2D before;
uniform sampler2D mask;
uniform vec2 mask_uv_scale;
uniform float progress;
uniform float softness;

const float SLAT = 160.0, LARGEST_CELL = 56.0, CELL_STEPS = 8.0;

// From 0 in the middle to 1 in the corners, in circles.
float outward(vec2 spot) {
    vec2 size = frame.zw - frame.xy;
    return length((spot - 0.5) * size) / length(size / 2.0);
}

float change_time(vec2 point) {
    vec2 spot = clamp(in_frame(point), 0.0, 1.0);
#if defined(WIPE_RIGHT)
    return spot.x;
#elif defined(WIPE_LEFT)
    return 1.0 - spot.x;
#elif defined(WIPE_DOWN)
    return spot.y;
#elif defined(WIPE_UP)
    return 1.0 - spot.y;
#elif defined(IRIS)
    return outward(spot);
#elif defined(IRIS_CLOSING)
    return 1.0 - outward(spot);
#elif defined(BLINDS)
    return fract((point.x - frame.x) / SLAT);
#else
    return dot(texture(mask, spot * mask_uv_scale).rgb, vec3(0.299, 0.587, 0.114));
#endif
}

vec4 filtered(vec2 point) {
#if defined(FADE)
    float share = progress;
#elif defined(PIXELATE)
    // The cells grow in steps, since a grid that slid would shimmer.
    float level = floor(min(progress, 1.0 - progress) * 2.0 * CELL_STEPS + 0.5) / CELL_STEPS;
    if (level > 0.0) {
        float cell = pixel_size * max(1.0, floor(LARGEST_CELL * level / pixel_size));
        vec2 middle = floor((frame.xy + frame.zw) / 2.0 / pixel_size) * pixel_size;
        point = middle + (floor((point - middle) / cell) + 0.5) * cell;
    }
    float share = smoothstep(0.35, 0.65, progress);
#else
    float edge = max(softness, 0.002);
    float share = smoothstep(0.0, edge, progress * (1.0 + edge) - change_time(point));
#endif
    vec4 old = texture(before, vec2(point.x / stage.x, 1.0 - point.y / stage.y));
    return mix(old, color_at(point), share);
}
