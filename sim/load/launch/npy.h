// NumPy's .npy files. Source: the "NPY format" page of NumPy's reference.
#pragma once

#include "sim/model/element.h"

#include <glib.h>

typedef struct {
    ElementType type;
    bool is_opaque; // a void type, as bf16 and fp8 are saved; `type` gives only its size
    char *shape;    // as in "(4, 8)"
    GBytes *data;
} NpyArray;

void npy_clear(NpyArray *array);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NpyArray, npy_clear)

bool npy_is_named(const char *path);
bool npy_has_magic(GBytes *content);
bool npy_parse(const char *path, GBytes *content, NpyArray *array, GError **error);

// False for bf16 and the 8-bit floats.
bool npy_has_type(ElementType type);

// Whether the array's elements can be taken as this type, bit for bit.
bool npy_serves_as(const NpyArray *array, ElementType type);

// What precedes the data in a file. Types that NumPy lacks are written as unsigned integers.
GString *npy_header(ElementType type, const char *shape);
