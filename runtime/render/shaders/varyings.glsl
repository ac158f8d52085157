// The vertex shader passes on only what the features need, since a software
// rasteriser pays for each number.
VARYING vec4 vPosition; // w is the glow
#if defined(PAINTED) || defined(LINES)
VARYING vec4 vColor; // a is the object's opacity
#else
flat VARYING vec4 vColor;
#endif
#ifdef PAINTED
VARYING float vAlpha;
#endif
#if defined(POINTS) || defined(LINES)
VARYING float vSize;
#endif
#ifdef NORMALS
VARYING vec3 vNormal;
#endif
#ifdef TANGENTS
VARYING vec4 vTangent;
#endif
#ifdef MAPPED
VARYING vec2 vUV;
#endif
#ifdef SECOND_UVS
VARYING vec2 vUV2;
#endif
#ifdef OWN_MATERIAL
flat VARYING vec2 vMetalAndRough;
#endif
#ifdef CUSTOM_SURFACE
VARYING vec3 vLocal;
VARYING vec4 vData;
#endif
#if defined(PROBING) && !defined(LINES)
#define REPORTS_FUEL
VARYING float vRanOut;
#endif
