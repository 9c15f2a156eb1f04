// Random numbers from integers alone, which every driver computes alike.
uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16u)) * 0x45d9f3bu;
    bits = (bits ^ (bits >> 16u)) * 0x45d9f3bu;
    return bits ^ (bits >> 16u);
}

// From 0 to just under 1.
float random(uint key) {
    return float(int(scramble(key + 0x3c6ef372u) >> 8u)) / 16777216.0;
}

// Passes smoothly through a random value at each whole number.
float wander(float x) {
    uint cell = uint(int(floor(x)) + 65536);
    return mix(random(cell), random(cell + 1u), smoothstep(0.0, 1.0, fract(x)));
}
