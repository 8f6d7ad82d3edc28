#include "terrain.glsl"

#ifdef FAR
in vec3 finished;
#else
in vec4 texel, light, mist;
#endif
#ifdef WATER
in vec3 ray;
#endif

out vec4 colour;

void main() {
#if defined(FAR)
    colour = vec4(finished, 1.0);
#elif defined(WATER)
    vec3 paint = texture(blocks, texel.xyz).rgb;
    // Clear from above, and a mirror of the sky at low angles.
    float low = 1.0 - abs(ray.y) * inversesqrt(dot(ray, ray));
    float mirror = low * low * low;
    vec3 water = paint * mix(light.rgb, horizon * (1.0 - mist.a), 0.42 * mirror * mirror);
    colour = vec4(water + mist.rgb, mix(0.56, 0.96, mirror));
#else
    vec4 paint = texture(blocks, texel.xyz);
    if (paint.a < 0.5 * texel.w) discard;
    colour = vec4(painted(Surface(texel, light, mist), paint), 1.0);
#endif
}
