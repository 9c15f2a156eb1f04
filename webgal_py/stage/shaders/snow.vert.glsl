// Snowflakes drift, sway and slowly spin. Most are soft specks; a few show their crystal.
#include "particle.glsl"
flat out vec3 crystal;  // 1 if it is one; where its side branches start; how long they are
flat out float feather;  // a screen pixel, in the units of spot

void main() {
    Fall flake = fall(0.8, 1.2);
    float drift = roll(-1.0, 1.0) / 8.0 * flake.place.y;
    flake.place.x += drift + sway * sin(flake.age * roll(0.5, 1.3) + roll(0.0, TAU));
    float share = roll(0.0, 1.0);
    bool is_crystal = size * share > 45.0;
    float radius = size / 2.0 * (is_crystal ? roll(0.6, 1.0) : 0.2 + 0.36 * share * share);
    float drawn = max(radius, 1.5 * pixel_size);
    crystal = vec3(is_crystal ? 1.0 : 0.0, roll(0.26, 0.42), roll(0.16, 0.3));
    feather = pixel_size / drawn;
    mat2 shape = turned(roll(0.0, TAU) + flake.age * roll(-0.7, 0.7));
    shape[0] *= 0.88 + 0.12 * sin(flake.age * 1.1 + roll(0.0, TAU));
    emit(flake.place, shape * drawn, roll(0.8, 1.0) * radius * radius / (drawn * drawn));
}
