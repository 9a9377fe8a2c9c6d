// What a kernel's metadata says about its parameters.
#pragma once

#include "sim/model/element.h"
#include "sim/model/program.h"

typedef enum {
    PARAMETER_VALUE,
    PARAMETER_POINTER,
    PARAMETER_LOCAL,
    PARAMETER_HIDDEN
} ParameterKind;

ParameterKind parameter_kind(const Parameter *parameter);

// Those that a launch gives, in order. The array does not own them.
GPtrArray *explicit_parameters(const Function *function);

// HIP's metadata names no types, but a C++ kernel's symbol does. Fills in those that are missing.
void parameters_take_signature(Program *program, Function *function);

// The type that a value has, or that a pointer points to, where the type's name tells.
bool parameter_element(const Parameter *parameter, ElementType *type);

// As in "float* y: pointer" or "value of 4 bytes".
char *parameter_describe(const Parameter *parameter);

// Where the LDS of a local argument starts, after `used` bytes. The parameter may be NULL.
uint64_t parameter_place_local(const Parameter *parameter, uint64_t used);
