// Everything under this folder is compiled once for each vector path, with VECTOR_PATH naming it.
// A name with external linkage goes through ON_PATH, so that the copies do not clash.
#pragma once

#ifndef VECTOR_PATH
#define VECTOR_PATH baseline
#endif

#define JOIN_NAMES(name, path) name##_##path
#define NAME_ON(name, path) JOIN_NAMES(name, path)
#define ON_PATH(name) NAME_ON(name, VECTOR_PATH)
