#!/bin/sh
# Prints the man page, whose commands and flags come from the program's own help.
# Usage: man-page.sh WAVESIM
set -eu
wavesim=$1

# In a help text a flag, or a command line, is indented by two spaces.
section() {
    "$wavesim" "$1" --help | sed 's/\\/\\e/g; s/^['\''.]/\\\&&/' | awk '
        /^Usage:/ { getline; sub(/^ +/, ""); print ".SS " $0; next }
        /Options:$|^$/ { next }
        /^Examples:/ { print ".PP\nExamples:\n.PP\n.EX"; in_examples = 1; next }
        { gsub(/-/, "\\-") }
        !in_examples && sub(/^  /, "") { sub(/  +/, "\n"); print ".TP\n.B " $0; next }
        { print }
        END { print ".EE" }'
}

cat <<END
.TH WAVESIM 1 "" "$("$wavesim" --version)"
.SH NAME
wavesim \\- simulator and wait checker for AMD GPU kernels
.SH SYNOPSIS
.B wavesim
.I COMMAND
.RI [ OPTION ...]
.IR FILE ...
.SH DESCRIPTION
wavesim finds missing waits in GCN, CDNA and RDNA code, from gfx600 to gfx1201,
and runs and times kernels and whole HIP programs without a GPU.
.PP
A FILE may be assembly, a listing from llvm\\-objdump, a code object, an offload
bundle, a HIP program or library, or raw machine code.
Its content decides which; \\- is standard input.
.SH COMMANDS
END
for command in $("$wavesim" --help | awk '/^Commands:/, /^$/ { if (/^  /) print $1 }'); do
    section "$command"
done
cat <<'END'
.SH EXIT STATUS
.TP
.B 0
No error finding, and everything was analysed.
exec then gives the status of its program.
.TP
.B 1
An error finding: a hazard, a fault, a deadlock or a wrong result.
.TP
.B 2
Bad input or usage.
.TP
.B 3
No error finding, but something could not be analysed or run.
.SH ENVIRONMENT
.TP
.B WAVESIM_LLVM_MC
The assembler. By default it is llvm\-mc\-22, or another llvm\-mc on the PATH.
.TP
.B NO_COLOR
If not empty, reports have no colour even on a terminal.
.SH FILES
Beside the bin folder that holds the program:
.TP
.I lib/wavesim
The HIP runtime that exec puts under a program.
.TP
.I share/doc/wavesim
The manual.
.TP
.I share/wavesim
The kernels and traces that the examples name.
END
