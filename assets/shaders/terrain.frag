#include "atmosphere.glsl"
#include "terrain.glsl"
#include "water.glsl"

out vec4 colour;

#if defined(FAR)
in vec4 finished;

void main() {
    colour = finished;
}
#elif defined(SEE_THROUGH)
in vec4 texel, light, mist, ray;
// The colour of the sun or the moon, and the direction toward whichever is up.
uniform vec3 glint;
uniform vec3 shining;

// A triangle wave from -1 to 1. A software renderer is slow at sines.
vec2 wave(vec2 at) {
    return abs(4.0 * fract(at) - 2.0) - 1.0;
}

void main() {
    vec4 paint = texture(blocks, texel.xyz);
    // In steps of one pixel of a texture. Every wave fits the distance by which the origin jumps.
    vec2 at = floor((ray.xz + eye.xz) * 16.0) / 16.0;
    vec2 swell = wave(vec2(at.x + 2.0 * at.y, 3.0 * at.x - at.y) / 16.0 + CLOCK * vec2(0.15, -0.2));
    vec2 ripple = swell + wave(at.yx * 0.5 + swell * 0.45 + paint.r + CLOCK * vec2(0.3, 0.25));
    vec3 bounce;
    colour = see_through(Surface(texel, light, mist), paint, ray, ripple, bounce);
    float sparkle = clamp(dot(normalize(bounce), shining) * 160.0 - 159.1, 0.0, 1.0) * max(ray.w, 0.0);
    sparkle *= sparkle * (3.0 * paint.r - 2.0);
    colour = vec4(colour.rgb + sparkle * glint, max(colour.a, 0.96 * sparkle));
}
#else
in vec4 texel, light, mist;

void main() {
    Surface surface = Surface(texel, light, mist);
    vec4 paint = texture(blocks, texel.xyz);
#ifdef HOLES
    if (paint.a < 0.5 * cutout_of(surface)) discard;
#endif
    colour = vec4(painted(surface, paint), 1.0);
}
#endif
