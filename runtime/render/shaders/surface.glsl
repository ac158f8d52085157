// What the stages of a mesh's program share.

#if defined(METAL_ROUGH) || defined(SPECULAR_GLOSS)
#define PHYSICAL
#endif
#if defined(NORMAL_MAP) || defined(BUMP_MAP)
#define BUMPY
#endif
#if !defined(UNLIT) && !defined(FACETED) || defined(CUSTOM_SURFACE)
#define NORMALS
#endif
#if defined(CUSTOM_SURFACE) && !defined(MAPPED)
#define MAPPED
#endif

// values has the numbers of the material.
uniform vec4 values[5];
#define TINT values[0]
#define EMISSIVE values[1].rgb
#define BUMP_SCALE values[1].a
// The surface is absent where its alpha is below CUTOFF, and its alpha counts as FLOOR at least.
#define CUTOFF values[2].x
#define FLOOR values[2].y
#define OCCLUSION values[2].z
#define TRANSMISSION values[2].w
#define SPECULAR values[3].rgb
#define GLOSS values[3].a
#define METAL_AND_ROUGH values[4].xy
