// The lights of a fight that need no image. One is compiled in; uv runs from -1 to 1.
uniform vec4 color;
uniform float age;    // from 0 to 1
uniform float seed;
uniform vec3 shape;   // AREA: its kind, size and extent; uv is then metres, with y ahead
in vec2 uv;
out vec4 pixel;

float noise(float n) { return fract(sin(n * 12.9898 + seed * 78.233) * 43758.5453); }
float band(float offset, float width) { return exp(-offset * offset / (width * width)); }

void main() {
    float radius = length(uv), turn = atan(uv.y, uv.x) / 6.2831853 + 0.5;
    float light = 0.0, core = 0.0;
#ifdef BURST
    float spread = 1.0 - pow(1.0 - age, 3.0), ray = floor(turn * 14.0);
    float reach = spread * (0.5 + 0.45 * noise(ray));
    float aside = (fract(turn * 14.0) - 0.5) * radius * 0.45;
    float streak = band(aside, 0.022 * (1.0 - age) + 0.002)
        * smoothstep(reach * age, reach, radius) * (1.0 - smoothstep(reach, reach + 0.04, radius));
    core = band(radius, 0.3 * pow(1.0 - age, 2.0) + 1e-4) + streak * 0.7;
    light = core + streak + band(radius - 0.55 * spread, 0.035) * pow(1.0 - age, 2.0);
#endif
#ifdef AURA
    for (int n = 0; n < 14; n++) {
        float rise = fract(age + noise(float(n)));
        vec2 mote = vec2((noise(float(n) + 20.0) - 0.5) * 1.3, 0.8 - 1.6 * rise);
        core += band(length(uv - mote), 0.035) * sin(rise * 3.14159);
    }
    light = core + 0.3 * band(radius, 0.5) * (1.0 - smoothstep(0.8, 1.0, radius));
#endif
#ifdef ORB
    vec2 head = vec2((uv.x - 0.6) * 2.5, uv.y);
    float behind = clamp((0.6 - uv.x) / 1.6, 0.0, 1.0);
    core = 1.0 - smoothstep(0.2, 0.34, length(head));
    light = band(length(head), 0.5) + step(uv.x, 0.6) * band(uv.y, 0.32 * (1.0 - behind) + 1e-3) * (1.0 - behind);
#endif
#ifdef BUBBLE
    float inside = 1.0 - smoothstep(0.94, 0.96, radius);
    core = 0.5 * band(radius - 0.94, 0.008) + 0.5 * band(length(uv + vec2(0.45, 0.6)), 0.1);
    light = inside * (0.06 + 0.5 * pow(radius, 7.0)) + core;
#endif
#ifdef RING
    light = band(radius - 0.9 * (1.0 - pow(1.0 - age, 2.0)), 0.05) * (1.0 - age);
#endif
#ifdef RETICLE
    float across = min(abs(uv.x), abs(uv.y));
    light = band(radius - 0.62, 0.06) * smoothstep(0.1, 0.14, across)
        + band(across, 0.05) * step(0.42, radius) * step(radius, 0.95);
#endif
#ifdef BOLT
    float along = (uv.x + 1.0) * 6.0, flicker = floor(age * 6.0) * 31.0;
    float bend = mix(noise(floor(along) + flicker), noise(floor(along) + 1.0 + flicker), fract(along)) - 0.5;
    float off = uv.y - bend * 1.3 * (1.0 - pow(abs(uv.x), 4.0));
    core = band(off, 0.05) * (1.0 - age);
    light = core + 0.6 * band(off, 0.2) * (1.0 - age);
#endif
#ifdef AREA
    float beyond = max(max(-uv.y, uv.y - shape.z), 0.0), gap = radius - shape.y;
    if (shape.x == 1.0) gap = max(gap, (abs(atan(uv.x, uv.y)) - radians(shape.z) / 2.0) * radius);
    if (shape.x == 2.0) gap = length(vec2(uv.x, beyond)) - shape.y;
    if (shape.x == 3.0) gap = max(abs(uv.x) - shape.y / 2.0, max(-uv.y, uv.y - shape.z));
    core = 0.6 * band(gap, 0.1) * (1.0 - age);
    light = core + (1.0 - smoothstep(0.0, 0.1, gap)) * (0.3 + 0.4 * exp(min(gap, 0.0))) * (1.0 - age);
#endif
    float cover = clamp(light, 0.0, 1.0);
    // Partly added, so that it shines on dark pictures and still shows on pale ones.
    pixel = vec4(mix(color.rgb * cover, vec3(cover), clamp(core, 0.0, 1.0)), cover * 0.7) * color.a;
#ifdef SHADOW
    pixel = vec4(color.rgb, 1.0) * color.a * (1.0 - smoothstep(0.35, 1.0, radius));
#endif
}
