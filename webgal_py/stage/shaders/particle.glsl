// What every particle's vertex shader shares. A particle falls through a field that is turned to
// face `down` and is a little larger than the stage, and starts each fall at a new place.
#include "random.glsl"
uniform int seed;
uniform int ticks;
uniform float ticks_a_second;
uniform vec2 down;
uniform float speed;  // layout units a second
uniform float size;
uniform float sway;
uniform float opacity;
uniform float pixel_size;  // of the screen, in layout units
uniform vec3 to_clip_x;
uniform vec3 to_clip_y;
out vec2 spot;  // from -1 to 1 across the particle
flat out float alpha;

uniform vec2 stage;  // its width and height
const float TAU = 6.2831853;

struct Fall {
    vec2 place;  // across and along the field, from its centre
    float age;  // seconds; small however long the effect has run
};

uint dice;

// The next random number of this particle's fall.
float roll(float low, float high) {
    dice += 0x632be5abu;
    return mix(low, high, random(dice));
}

// Call this first. Its speed is between these multiples of the layer's.
Fall fall(float slowest, float fastest) {
    vec2 slant = abs(down);
    vec2 field = vec2(dot(stage, slant.yx), dot(stage, slant)) + vec2(sway, size);
    dice = scramble(scramble(uint(seed)) + uint(gl_InstanceID));
    float velocity = speed * roll(slowest, fastest);
    uint life = uint(field.y / velocity * ticks_a_second);
    uint clock = uint(ticks) + uint(roll(0.0, float(life)));
    dice = scramble(dice + clock / life);
    float age = float(clock % life) / ticks_a_second;
    return Fall(vec2(roll(-0.5, 0.5) * field.x, age * velocity - field.y / 2.0), age);
}

mat2 turned(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// `shape` takes `spot` to an offset from `place`.
void emit(vec2 place, mat2 shape, float strength) {
    mat2 to_stage = mat2(down.y, -down.x, down.x, down.y);
    vec2 center = to_stage * place;
    // Those that leave the stage fade, for a camera that looks past its edge.
    vec2 outside = abs(center) - stage / 2.0;
    alpha = opacity * strength * (1.0 - smoothstep(0.0, size / 2.0, max(outside.x, outside.y)));
    spot = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 corner = alpha > 0.0 ? to_stage * shape * spot : vec2(0.0);
    vec3 point = vec3(stage / 2.0 + center + corner, 1.0);
    gl_Position = vec4(dot(to_clip_x, point), dot(to_clip_y, point), 0.0, 1.0);
}
