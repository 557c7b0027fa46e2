import type { EffectShape } from '../effect.ts';
import { densitySteps, indexSpan, maxCurveLength, Placement } from '../sections.ts';
import { emissionsPerLine, texelsPerEmission } from './emission-texture.ts';

/** Two triangles. Instancing is slower for meshes this small. */
export const verticesPerParticle = 6;

export const shapeTypes: EffectShape['type'][] = [
  'point',
  'sphere',
  'hemisphere',
  'cone',
  'ring',
  'disc',
  'box',
  'line',
];

const isShape = (type: EffectShape['type']): string => `shape == ${shapeTypes.indexOf(type)}`;

/** Reads `Emissions`, whose texels are laid out as `Packed` says. */
const emissionCode = /* glsl */ `
uniform highp sampler2D emissions;
uniform int firstEmission;
uniform int emissionCount;

vec4 texelOf(int emission, int texel) {
  ivec2 place = ivec2(emission % ${emissionsPerLine} * ${texelsPerEmission} + texel, emission / ${emissionsPerLine});
  return texelFetch(emissions, place, 0);
}

// The last emission that starts at or before a particle, by binary search.
int emissionOf(int particle) {
  int low = firstEmission;
  for (int count = emissionCount; count > 1; count -= count >> 1) {
    int middle = low + (count >> 1);
    if (int(texelOf(middle, 0).x) <= particle) low = middle;
  }
  return low;
}`;

const randomCode = /* glsl */ `
uint randomState;

// O'Neill's PCG, with 32 bits of state.
uint permute(uint state) {
  uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}

void seedRandom(uint seed, uint index) {
  randomState = permute(permute(seed * 747796405u + 2891336453u) + index);
}

float random() {
  randomState = randomState * 747796405u + 2891336453u;
  return float(permute(randomState) >> 8u) / 16777216.0;
}

float randomIn(vec2 range) {
  return mix(range.x, range.y, random());
}`;

const shapeCode = /* glsl */ `
uniform int shape;
uniform vec3 shapeSize;

// Evenly spread over the shape's volume or area, and over the directions that it allows.
void sampleShape(out vec3 start, out vec3 direction) {
  vec3 chance = vec3(random(), random(), random());
  vec3 outward = vec3(cos(PI2 * chance.x), 0.0, sin(PI2 * chance.x));
  float radius = shapeSize.x;

  float lowest = 1.0;
  if (${isShape('point')} || ${isShape('sphere')}) lowest = -1.0;
  if (${isShape('hemisphere')}) lowest = 0.0;
  if (${isShape('cone')}) lowest = cos(shapeSize.y);
  float rise = mix(1.0, lowest, chance.y);
  direction = outward * sqrt(max(0.0, 1.0 - rise * rise)) + vec3(0.0, rise, 0.0);

  if (${isShape('box')} || ${isShape('line')}) start = (chance - 0.5) * shapeSize;
  else if (${isShape('cone')} || ${isShape('disc')}) start = outward * radius * sqrt(chance.z);
  else if (${isShape('ring')}) start = (direction = outward) * radius;
  else start = direction * radius * pow(chance.z, 1.0 / 3.0);
}`;

const motionCode = /* glsl */ `
uniform vec3 gravity;
uniform float drag;

// Solves acceleration = gravity - drag * velocity. Under little drag that would divide 0 by 0, so a series stands in.
vec3 travel(vec3 velocity, float time) {
  float u = drag * time;
  float fall = u < 0.1 ? 0.5 - u * (1.0 / 6.0 - u * (1.0 / 24.0 - u / 120.0)) : (u - 1.0 + exp(-u)) / (u * u);
  float coast = u < 0.1 ? 1.0 - u * fall : (1.0 - exp(-u)) / u;
  return (velocity * coast + gravity * fall * time) * time;
}

vec3 turned(vec3 point, vec4 rotation) {
  return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}`;

const curveCode = /* glsl */ `
uniform vec3 colorKeys[${maxCurveLength}];
// Intensity, opacity and size. \`keyCounts\` has their lengths, and then that of the colours.
uniform vec3 amountKeys[${maxCurveLength}];
uniform ivec4 keyCounts;

vec3 colorAt(float progress) {
  float place = progress * float(keyCounts.w - 1);
  return mix(colorKeys[int(place)], colorKeys[min(int(place) + 1, keyCounts.w - 1)], fract(place));
}

vec3 amountsAt(float progress, int count) {
  float place = progress * float(count - 1);
  return mix(amountKeys[int(place)], amountKeys[min(int(place) + 1, count - 1)], fract(place));
}

vec3 lightOf(float hex) {
  ivec3 channels = (ivec3(hex) >> ivec3(16, 8, 0)) & 255;
  return sRGBTransferEOTF(vec4(vec3(channels) / 255.0, 1.0)).rgb;
}`;

const varyings = /* glsl */ `
varying vec4 vColor;
// Across and along the sprite from its middle, and half of its straight part's length, all in radii.
varying vec3 vPlace;
varying vec2 vSpriteUv;`;

export const vertexShader = /* glsl */ `
#include <common>
#include <colorspace_pars_fragment>
#include <fog_pars_vertex>
${varyings}
${emissionCode}
${randomCode}
${shapeCode}
${motionCode}
${curveCode}

uniform float sinceTick;
uniform float tickBlend;
uniform int density;
uniform float viewHeight;
uniform vec2 lifeRange;
uniform vec2 speedRange;
uniform vec2 sizeRange;
uniform vec2 spinRange;
uniform bool spins;
uniform float stretch;
uniform bool beam;
uniform ivec2 sheet;
uniform bool randomFrame;
uniform sampler2D sprite;
uniform mat3 spriteTransform;

const vec2 corners[${verticesPerParticle}] = vec2[](
  vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)
);

vec3 toCamera(vec3 point) {
  return isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(point);
}

// Places a corner of a sprite that faces the camera, or of a ribbon from tail to head that turns its face to it.
vec3 placeCorner(vec2 corner, vec3 tail, vec3 head, float radius, float angle) {
  vec3 end = corner.y > 0.0 ? head : tail;
  vec3 across = cross(head - tail, toCamera(0.5 * (tail + head)));
  float seenLength = length(across);
  vec3 along;
  if (seenLength > 1e-3 * radius) {
    across /= seenLength;
    along = cross(toCamera(end), across);
  } else {
    across = vec3(cos(angle), sin(angle), 0.0);
    along = vec3(-across.y, across.x, 0.0);
  }
  float straight = 0.5 * seenLength / radius;
  vPlace = vec3(corner.x, corner.y * (straight + 1.0), straight);
  return end + (across * corner.x + along * corner.y) * radius;
}

void main() {
  // A particle that is not alive has all its corners in one place, out of view.
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  int particle = gl_VertexID / ${verticesPerParticle};
  vec2 corner = corners[gl_VertexID % ${verticesPerParticle}];

  int emission = emissionOf(particle);
  ivec4 indices = ivec4(texelOf(emission, 0));
  vec4 timing = texelOf(emission, 1);
  int births = (indices.w + (particle - indices.x) * ${densitySteps}) / density;
  seedRandom(uint(indices.y), uint((indices.z + births) % ${indexSpan}));
  float age = timing.x + sinceTick - float(births) * timing.y;
  float progress = age / randomIn(lifeRange);
  if (progress < 0.0 || progress >= 1.0) return;

  int placement = int(timing.w);
  vec4 from = texelOf(emission, 2);
  vec4 to = texelOf(emission, 3);
  float scale = from.w;
  float between = float(births) * timing.z;
  if (placement == ${Placement.carried}) between = tickBlend;
  if (placement == ${Placement.alongLine}) between = random();
  vec4 rotation = normalize(mix(texelOf(emission, 4), texelOf(emission, 5), between));

  vec3 start, direction;
  sampleShape(start, direction);
  start = turned(start, rotation);
  vec3 velocity = turned(direction, rotation) * randomIn(speedRange);
  vec3 origin = from.xyz + (to.xyz - from.xyz) * between;
  vec3 head = origin + (start + travel(velocity, age)) * scale;
  vec3 tail = stretch > 0.0 ? origin + (start + travel(velocity, max(0.0, age - stretch))) * scale : head;
  if (beam && placement == ${Placement.alongLine}) {
    tail = from.xyz + start * scale;
    head = to.xyz + start * scale;
  }
  tail = (viewMatrix * vec4(tail, 1.0)).xyz;
  head = (viewMatrix * vec4(head, 1.0)).xyz;

  float radius = 0.5 * randomIn(sizeRange) * amountsAt(progress, keyCounts.z).z * scale;
  if (radius <= 0.0) return;
  float angle = spins ? PI2 * random() + randomIn(spinRange) * age : 0.0;
  float opacity = amountsAt(progress, keyCounts.y).y;

  // What is thinner than two pixels would flicker, so it is drawn that wide, and fainter.
  float depth = isOrthographic ? 1.0 : -(corner.y > 0.0 ? head : tail).z;
  float drawnRadius = max(radius, 2.0 * depth / (projectionMatrix[1][1] * viewHeight));
  opacity *= radius / drawnRadius;
  // One that the camera is about to enter fades, and does not fill the picture and then vanish.
  if (!isOrthographic) opacity *= smoothstep(radius, 3.0 * radius, max(-head.z, -tail.z));

  vec4 mvPosition = vec4(placeCorner(corner, tail, head, drawnRadius, angle), 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
  vColor = vec4(colorAt(progress) * lightOf(to.w) * amountsAt(progress, keyCounts.x).x, opacity);

  #ifdef TEXTURED
    int frames = sheet.x * sheet.y;
    int frame = min(int((randomFrame ? random() : progress) * float(frames)), frames - 1);
    vec2 cell = vec2(frame % sheet.x, sheet.y - 1 - frame / sheet.x);
    // A frame stops half a texel short of its edges, where filtering would mix in its neighbours.
    vec2 reach = frames > 1 ? 0.5 - 0.5 * vec2(sheet) / vec2(textureSize(sprite, 0)) : vec2(0.5);
    vSpriteUv = (spriteTransform * vec3((cell + 0.5 + reach * corner) / vec2(sheet), 1.0)).xy;
  #endif
}`;

export const fragmentShader = /* glsl */ `
#include <fog_pars_fragment>
${varyings}

uniform sampler2D sprite;
uniform bool addsLight;

void main() {
  #ifdef TEXTURED
    vec4 color = vColor * texture2D(sprite, vSpriteUv);
  #else
    vec2 offCenter = vec2(vPlace.x, max(0.0, abs(vPlace.y) - vPlace.z));
    float cover = max(0.0, 1.0 - dot(offCenter, offCenter));
    vec4 color = vec4(vColor.rgb, vColor.a * cover * cover);
  #endif
  // Multisampling can take a varying from outside its triangle.
  color = linearToOutputTexel(vec4(max(color.rgb, 0.0), clamp(color.a, 0.0, 1.0)));

  gl_FragColor = color;
  #include <fog_fragment>
  #ifdef USE_FOG
    // Added light sinks into fog. Mixed with the fog's colour, it would brighten it.
    if (addsLight) gl_FragColor = vec4(color.rgb, color.a * (1.0 - fogFactor));
  #endif
}`;
