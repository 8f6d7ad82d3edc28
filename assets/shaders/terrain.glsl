#include "atmosphere.glsl"

// What a vertex hands to its pixels. Packed into as few vectors as can be: a software renderer
// pays for each in time and in memory.
struct Surface {
    vec4 texel;  // u, v, layer, cutout
    vec4 light;  // times the tint, then plain brightness; both less what the fog takes
    vec4 mist;   // the fog's colour times its strength, then its strength
};

uniform sampler2DArray blocks;
// The hue of daylight, for the pixels that take no tint.
uniform vec3 hue;

vec3 painted(Surface surface, vec4 paint) {
    float tinted = clamp(surface.texel.w + max(2.0 * paint.a - 1.0, 0.0), 0.0, 1.0);
    return paint.rgb * mix(surface.light.w * hue, surface.light.rgb, tinted) + surface.mist.rgb;
}
