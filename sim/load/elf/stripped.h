// The functions that `strip` has left without a name.
#pragma once

#include "sim/model/program.h"

// Adds a function for each piece of code that lies between those that the program has.
void add_stripped_functions(Program *program);
