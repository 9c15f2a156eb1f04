// Snow in a gale: flakes ride gusts, and speed draws them out along their path.
#include "particle.glsl"

void main() {
    Fall flake = fall(0.8, 1.2);
    float wavenumber = roll(0.002, 0.005);
    float gust = flake.place.y * wavenumber + roll(0.0, TAU);
    float drift = roll(-1.0, 1.0) / 8.0;
    flake.place.x += drift * flake.place.y + sway * sin(gust);
    float slope = drift + sway * wavenumber * cos(gust);
    float share = pow(roll(0.001, 1.0), 4.0);
    float radius = size * mix(0.055, 0.2, share);
    float drawn = max(radius, 1.5 * pixel_size);
    mat2 shape = turned(-atan(slope)) * mat2(drawn, 0.0, 0.0, drawn + speed * roll(0.004, 0.016));
    // The largest are nearest, and out of focus.
    emit(flake.place, shape, roll(0.8, 1.0) * mix(0.95, 0.55, share) * radius / drawn);
}
