// Petals swing from side to side, spin and tumble.
#include "particle.glsl"
flat out vec2 look;  // how pink it is; from -1 to 1, how far its face is turned to us

void main() {
    Fall petal = fall(0.6, 3.0);
    petal.place.x -= sway * cos(petal.age + roll(0.0, TAU));
    float tumble = petal.age + roll(0.0, TAU);
    float facing = cos(tumble);
    // Being curled, it is never quite edge-on. It is symmetric, so turning over needs no mirror.
    float width = mix(0.3, 1.0, abs(facing));
    float height = 0.85 + 0.15 * sin(2.0 * tumble + roll(0.0, TAU));
    mat2 shape = mat2(width, 0.3 * sin(tumble) * width, 0.0, height);
    float spin = roll(0.0, TAU) + petal.age * roll(-0.9, 0.9);
    look = vec2(roll(0.0, 1.0), facing);
    emit(petal.place, turned(spin) * shape * (size / 2.0 * roll(0.55, 1.0)), roll(0.85, 1.0));
}
