// Shared by the sky and by the fog, so that far terrain fades into exactly what lies behind it.
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 glow;
uniform vec3 sun;
uniform vec3 eye;
// Where the fog begins and where it is opaque, and how much haze there is before it.
uniform vec3 fog;

vec3 sky_colour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float low2 = low * low;
    float toward_sun = max(dot(direction, sun), 0.0);
    float halo = toward_sun * toward_sun;
    halo *= halo;
    return mix(zenith, horizon, low2 * low2) + glow * (0.6 * halo * low + 0.4 * halo * halo * halo);
}

// The colour and strength of the fog in front of a point that lies `away` from the eye.
vec4 fog_toward(vec3 away) {
    float along = length(away.xz);
    float whole = length(away);
    float haze = fog.z * min(whole / fog.y, 1.0);
    return vec4(sky_colour(away / whole), mix(haze, 1.0, smoothstep(fog.x, fog.y, along)));
}
