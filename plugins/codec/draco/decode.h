// A C face on the Draco library, which is C++.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct geometry geometry;

// draco_decode returns a mesh or a point cloud, or else NULL with the library's reason.
geometry *draco_decode(const char *data, size_t size, char *reason, size_t room);
void draco_free(geometry *g);

uint32_t draco_vertices(const geometry *g);
uint32_t draco_triangles(const geometry *g);
void draco_copy_triangles(const geometry *g, void *out);

// draco_copy_attribute converts to one of glTF's component types. It returns 0 on failure.
int draco_copy_attribute(const geometry *g, uint32_t id, uint32_t type, uint32_t components, void *out);

#ifdef __cplusplus
}
#endif
