uniform vec3 eye;
uniform vec3 sun;
// Its colour and its strength.
uniform vec4 air;
uniform float radius;

// The light of the air over the point in direction `upright`. It reaches a little into the night.
vec3 airlight(vec3 upright) {
    return air.rgb * smoothstep(-0.45, 0.45, dot(upright, sun));
}
