// Made by isa/generator/generate.py. Do not edit.
#include "isa/generated/gfx6.inc"
#include "isa/generated/gfx8.inc"
#include "isa/generated/gfx10.inc"
#include "isa/generated/gfx11.inc"
#include "isa/generated/gfx12.inc"
