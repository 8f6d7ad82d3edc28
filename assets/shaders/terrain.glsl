// What a vertex hands to its pixels. Packed into as few vectors as can be: a software renderer
// pays for each in time and in memory.
struct Surface {
    vec4 texel;  // u, v, the layer with a fraction that says how much alpha cuts, the tint's red
    vec4 light;  // less what the fog takes, then the tint's green
    vec4 mist;   // what the fog adds, then the tint's blue
};

uniform sampler2DArray blocks;

float with_cutout(uint layer, float cutout) {
    return float(layer) + 0.05 + 0.2 * cutout;
}

float cutout_of(Surface surface) {
    return 5.0 * fract(surface.texel.z) - 0.25;
}

vec3 tint_of(Surface surface) {
    return vec3(surface.texel.w, surface.light.w, surface.mist.w);
}

vec3 painted(Surface surface, vec4 paint) {
    float tinted = clamp(cutout_of(surface) + max(2.0 * paint.a - 1.0, 0.0), 0.0, 1.0);
    return paint.rgb * surface.light.rgb * mix(vec3(1.0), tint_of(surface), tinted) + surface.mist.rgb;
}
