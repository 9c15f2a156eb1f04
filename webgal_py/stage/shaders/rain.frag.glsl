// A streak with a bright head and a tail that thins out.
in vec2 spot;
flat in float alpha;
flat in float glint;
out vec4 pixel;

void main() {
    float along = smoothstep(-1.1, 0.75, spot.y) * (1.0 - smoothstep(0.8, 1.0, spot.y));
    float across = 1.0 - smoothstep(0.0, 1.0, abs(spot.x));
    float light = along * across * (0.88 + 0.12 * sin(7.0 * spot.y + glint));
    // It hides a little more than it lights, which lets it show against a pale sky too.
    pixel = vec4(0.76, 0.83, 0.92, 1.0) * light * alpha * 0.85;
}
