// What stays the same of a finding while the code around it is edited.
#pragma once

#include "sim/model/finding.h"

// The members of a baseline's entry in that version of the format, ended by NULL.
const char *const *identity_members(uint32_t version);

// Their values, a line each. Version 1 has the file's last name and whole instructions.
char *identity_v1(const Finding *finding, Rule rule);
// Version 2 has only their mnemonics, and `file` for the finding's input.
char *identity_v2(const Finding *finding, const char *file);

// The way from an absolute folder to a path, without following links.
char *path_from(const char *folder, const char *path);
bool path_is_under(const char *folder, const char *path);

// What version 2 calls a file in the tree at `root`. An absolute path outside it stays absolute.
char *name_in_tree(const char *root, const char *path);
