// Assembly made ready for the assembler.
//
// Before each line that makes code goes a directive that leaves an R_AMDGPU_NONE relocation at
// that address, against a symbol that numbers the line's Tag. Unlike the assembler's -g, this
// covers data and included files, and leaves the source's own debug lines alone.
#pragma once

#include "sim/load/load.h"

#define TAG_PREFIX "wavesim.tag."

typedef SourceLine Origin;

typedef struct {
    Origin origin;
    uint32_t line;     // of Source.text, from 1: the one that it stands before
    LineKind kind;     // LINE_OTHER for a mark or a .loc
    const char *calls; // the comment of a .loc, which names its inlined calls; else NULL
    const char *label; // the last one before it that is not the compiler's own, or NULL
    MarkKind mark;
    uint32_t count;
    Defect defect; // why its line was taken out
} Tag;

// A descriptor that was taken out.
typedef struct {
    const char *kernel;
    Defect defect;
} KernelDefect;

// What the text shows of the way it must be assembled.
typedef struct {
    GPtrArray *targets;                       // char *: each that it names, mostly with a triple
    uint32_t wave_sizes;                      // 32, 64, both or neither, as stated
    bool names_whole_masks, names_half_masks; // exec or vcc; exec_lo or vcc_lo
    bool names_halves;                        // v0.l
    bool has_descriptors, has_headers, has_pal_metadata;
} SourceTraits;

typedef struct {
    GString *text;
    GArray *origins;        // Origin, for each line of text
    GArray *tags;           // Tag
    GString *yaml;          // code object v2's metadata, which the assembler no longer takes
    GArray *kernel_defects; // KernelDefect
    GHashTable *externals;  // the names that it declares with .extern, .globl or .weak
    bool has_defects;       // of tags or kernels
    SourceTraits traits;
    GStringChunk *strings;
} Source;

// The lines from index `first` up to `end` of a file.
typedef struct {
    const char *path;
    const GPtrArray *lines;
    uint32_t first, end;
} Excerpt;

Source *source_prepare(const Excerpt *excerpt, const LoadOptions *options, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
