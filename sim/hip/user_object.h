// A resource of the program's, whose destructor runs when neither it nor a graph has a reference.
#pragma once

#include "sim/hip/runtime.h"

typedef struct {
    HipHostParameters destructor;
    uint64_t references;
} UserObject;

// It does nothing for an object that is gone, or has fewer references.
void user_object_release(UserObject *object, uint64_t count);

// A graph's references: counts, by UserObject.
GHashTable *holdings_new(void);
void holdings_free(GHashTable *holdings);
void holdings_add(GHashTable *holdings, UserObject *object, uint64_t count); // takes them over
void holdings_release(GHashTable *holdings, UserObject *object, uint64_t count);

// Makes a reference to each object that the other has, and it has not.
void holdings_share(GHashTable *holdings, GHashTable *other);
