// A cherry petal: pointed at the stem, notched at the tip, and pinkest where it was attached.
in vec2 spot;
flat in float alpha;
flat in vec2 look;
out vec4 pixel;

const vec3 PALE = vec3(1.0, 0.92, 0.94);
const vec3 PINK = vec3(0.98, 0.62, 0.74);

void main() {
    float along = spot.y / 0.92;  // -1 at the stem, 1 at the tip
    float curl = 0.22 * (1.0 - look.y * look.y) * (along * along - 0.5);
    float across = (spot.x - curl) / 0.68;
    float taper = 0.84 + 0.24 * along;
    float body = length(vec2(across / taper, along)) - 1.0;
    float notch = (along - 0.79 - 1.1 * abs(across)) * 0.7;
    float outside = max(body, notch);
    float cover = clamp(0.5 - outside / max(1.3 * fwidth(outside), 1e-4), 0.0, 1.0);
    // Far from the outline that estimate of a pixel is too large on a petal this small.
    cover *= 1.0 - smoothstep(0.2, 0.5, outside);
    float blush = 0.12 + 0.35 * look.x + 0.55 * (1.0 - smoothstep(-1.0, 0.3, along));
    blush += 0.16 * across * look.y + 0.2 * (1.0 - abs(look.y));
    pixel = vec4(mix(PALE, PINK, clamp(blush, 0.0, 1.0)), 1.0) * cover * alpha;
}
