// Raindrops fall straight.
#include "particle.glsl"
flat out float glint;

void main() {
    Fall drop = fall(0.8, 1.2);
    float half_length = size / 2.0 * roll(0.5, 1.0);
    float half_width = half_length * roll(0.034, 0.052);
    // A streak thinner than a pixel would flicker, so it is drawn wider and fainter.
    float drawn = max(half_width, 1.5 * pixel_size);
    glint = roll(0.0, TAU);
    emit(drop.place, mat2(drawn, 0.0, 0.0, half_length), roll(0.5, 1.0) * half_width / drawn);
}
