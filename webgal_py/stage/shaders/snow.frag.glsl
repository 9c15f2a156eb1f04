// A soft speck, or a crystal of six branched arms.
in vec2 spot;
flat in float alpha;
flat in vec3 crystal;
flat in float feather;
out vec4 pixel;

const vec2 BRANCH = vec2(0.8660254, 0.5);

float to_stroke(vec2 point, vec2 start, vec2 direction, float reach) {
    return distance(point, start + direction * clamp(dot(point - start, direction), 0.0, reach));
}

float arms() {
    // Two mirrors fold all six arms onto half of the one along y.
    vec2 point = abs(spot);
    vec2 mirror = vec2(BRANCH.x, -BRANCH.y);
    point -= 2.0 * max(dot(point, mirror), 0.0) * mirror;
    point.x = abs(point.x);
    float away = to_stroke(point, vec2(0.0), vec2(0.0, 1.0), 0.84);
    away = min(away, to_stroke(point, vec2(0.0, crystal.y), BRANCH, crystal.z));
    away = min(away, to_stroke(point, vec2(0.0, crystal.y + 0.24), BRANCH, crystal.z * 0.65));
    return 1.0 - smoothstep(0.03 - feather / 2.0, 0.06 + feather / 2.0, away);
}

void main() {
    float speck = 1.0 - smoothstep(0.15, 1.0, length(spot));
    float cover = crystal.x > 0.0 ? mix(0.3 * speck, 1.0, 0.85 * arms()) : speck;
    pixel = vec4(0.96, 0.98, 1.0, 1.0) * cover * alpha;
}
