// Addresses that are reserved apart from the memory that is mapped at them.
//
// A reservation has a twin in which the host reaches the same bytes, and physical memory is a file
// that is mapped there. Neighbouring mappings with the same access are one allocation, so that an
// access or a copy may cross from one to the next.
#include "sim/hip/allocations.h"
#include "sim/hip/machine.h"
#include "sim/hip/queue.h"

#include <sys/mman.h>
#include <unistd.h>

enum { GRANULE = 4096, ACCESS_NONE = 0, ACCESS_READ_ONLY = 1, ACCESS_ALL = 3 };

// hipMemAllocationProp, which ROCm 5.2 has in another order.
typedef union {
    struct {
        int type, handle_types;
        HipLocation location;
    };
    struct {
        uint8_t compression;
        HipLocation location;
        int handle_types, type;
    } old;
    uint64_t all[4];
} PhysicalProperties;

typedef struct {
    int file;
    size_t size;
    uint32_t handles, mappings;
    PhysicalProperties properties;
} Physical;

typedef struct {
    char *start;
    size_t size;
    Physical *physical;
    uint32_t access;
} Mapping;

typedef struct {
    char *start, *twin;
    size_t size;
    GArray *mappings; // by address
} Reservation;

typedef struct {
    HipLocation location;
    uint32_t access;
} AccessRequest;

static GSList *reservations;

static bool is_granular(size_t size)
{
    return size > 0 && size % GRANULE == 0;
}

// With MAP_FIXED, it replaces what was there.
static char *map_nothing(void *address, size_t size, int flags)
{
    void *start =
        mmap(address, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
    return start != MAP_FAILED ? start : NULL;
}

// The address is a wish, and is granted where it is free.
static HipError reserve(void **result, size_t size, size_t alignment, void *address, uint64_t flags)
{
    if (result == NULL || flags != 0)
        return hipErrorInvalidValue;
    alignment = MAX(alignment, GRANULE);
    if (!is_granular(size) || __builtin_popcountll(alignment) != 1 ||
        MAX(size, alignment) > SIZE_MAX / 4)
        return hipErrorOutOfMemory;
    size_t slack = alignment - GRANULE;
    char *room =
        map_nothing(memory_is_device_address((uintptr_t)address) ? NULL : address, size + slack, 0);
    char *twin = room != NULL ? map_nothing(NULL, size, 0) : NULL;
    if (twin == NULL) {
        if (room != NULL)
            munmap(room, size + slack);
        return hipErrorOutOfMemory;
    }
    size_t lead = -(uintptr_t)room % alignment;
    munmap(room, lead);
    munmap(room + lead + size, slack - lead);
    Reservation reservation = {room + lead, twin, size, g_array_new(false, false, sizeof(Mapping))};
    reservations = g_slist_prepend(reservations, g_memdup2(&reservation, sizeof reservation));
    allocations_reserve(reservation.start, size);
    return GIVE(result, reservation.start);
}

static bool holds(const char *start, size_t room, const char *pointer, size_t size)
{
    size_t offset = (uintptr_t)pointer - (uintptr_t)start;
    return offset < room && size <= room - offset;
}

static Reservation *reservation_of(const char *pointer, size_t size)
{
    for (const GSList *link = reservations; link != NULL; link = link->next) {
        Reservation *reservation = link->data;
        if (size > 0 && holds(reservation->start, reservation->size, pointer, size))
            return reservation;
    }
    return NULL;
}

static HipError give_back(char *start, size_t size)
{
    Reservation *reservation = reservation_of(start, size);
    if (reservation == NULL || reservation->size != size || reservation->mappings->len > 0)
        return hipErrorInvalidValue;
    allocations_reserve(start, 0);
    munmap(start, size);
    munmap(reservation->twin, size);
    reservations = g_slist_remove(reservations, reservation);
    g_array_unref(reservation->mappings);
    g_free(reservation);
    return hipSuccess;
}

HIP(hipMemAddressReserve,
    (void **result, size_t size, size_t alignment, void *address, uint64_t flags),
    reserve(result, size, alignment, address, flags))
HIP(hipMemAddressFree, (void *start, size_t size), give_back(start, size))

// The layouts tell themselves apart, as each has a 1 where the other has the device's number.
static HipError check_properties(const PhysicalProperties *properties)
{
    if (properties == NULL)
        return hipErrorInvalidValue;
    if (properties->type == ALLOCATION_PINNED &&
        check_location(&properties->location) == hipSuccess)
        return hipSuccess;
    return runtime.rocm_major < 6 && properties->old.type == ALLOCATION_PINNED
               ? check_location(&properties->old.location)
               : hipErrorInvalidValue;
}

static HipError create(Physical **result, size_t size, const PhysicalProperties *properties,
                       uint64_t flags)
{
    TRY(result != NULL && is_granular(size) && flags == 0 ? check_properties(properties)
                                                          : hipErrorInvalidValue);
    if (size > machine_memory_bytes() - allocations_device_bytes())
        return hipErrorOutOfMemory;
    Physical physical = {memfd_create("wavesim", MFD_CLOEXEC), size, 1, 0, *properties};
    if (physical.file < 0)
        return not_implemented("needs a file descriptor, and the process has no more");
    if (ftruncate(physical.file, (off_t)size) != 0) {
        close(physical.file);
        return hipErrorOutOfMemory;
    }
    return GIVE(result, handle_add(g_memdup2(&physical, sizeof physical), HANDLE_PHYSICAL));
}

static void drop_if_unused(Physical *physical)
{
    if (physical->handles > 0 || physical->mappings > 0)
        return;
    handle_remove(physical);
    close(physical->file);
    g_free(physical);
}

static HipError release(Physical *physical)
{
    if (!handle_is(physical, HANDLE_PHYSICAL) || physical->handles == 0)
        return hipErrorInvalidValue;
    physical->handles--;
    drop_if_unused(physical);
    return hipSuccess;
}

HIP(hipMemGetAllocationGranularity,
    (size_t *granule, const PhysicalProperties *properties, uint32_t is_recommended),
    is_recommended <= 1 && check_properties(properties) == hipSuccess ? GIVE(granule, GRANULE)
                                                                      : hipErrorInvalidValue)
HIP(hipMemCreate,
    (Physical * *physical, size_t size, const PhysicalProperties *properties, uint64_t flags),
    create(physical, size, properties, flags))
HIP(hipMemRelease, (Physical * physical), release(physical))
HIP(hipMemGetAllocationPropertiesFromHandle, (PhysicalProperties * properties, Physical *physical),
    handle_is(physical, HANDLE_PHYSICAL) ? GIVE(properties, physical->properties)
                                         : hipErrorInvalidValue)

static Mapping *mapping_at(const Reservation *reservation, guint index)
{
    return &g_array_index(reservation->mappings, Mapping, index);
}

static char *end_of(const Mapping *mapping)
{
    return mapping->start + mapping->size;
}

static char *twin_of(const Reservation *reservation, const char *pointer)
{
    return reservation->twin + (pointer - reservation->start);
}

// The index of the first mapping that ends after the pointer.
static guint first_after(const Reservation *reservation, const char *pointer)
{
    guint index = 0;
    while (index < reservation->mappings->len && end_of(mapping_at(reservation, index)) <= pointer)
        index++;
    return index;
}

static HipError map(char *start, size_t size, size_t offset, Physical *physical, uint64_t flags)
{
    const Reservation *reservation = reservation_of(start, size);
    if (reservation == NULL || !handle_is(physical, HANDLE_PHYSICAL) || offset != 0 || flags != 0 ||
        !is_granular(size) || !is_granular((uintptr_t)start) || size > physical->size)
        return hipErrorInvalidValue;
    guint index = first_after(reservation, start);
    if (index < reservation->mappings->len && mapping_at(reservation, index)->start < start + size)
        return hipErrorInvalidValue;
    if (mmap(twin_of(reservation, start), size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
             physical->file, 0) == MAP_FAILED)
        return hipErrorOutOfMemory;
    physical->mappings++;
    g_array_insert_vals(reservation->mappings, index,
                        &(Mapping){start, size, physical, ACCESS_NONE}, 1);
    return hipSuccess;
}

// The mappings from `first` to before `end` must make up the range.
static HipError find_mappings(const char *start, size_t size, Reservation **found, guint *first,
                              guint *end)
{
    Reservation *reservation = *found = reservation_of(start, size);
    if (reservation == NULL)
        return hipErrorInvalidValue;
    const char *next = start;
    for (*end = *first = first_after(reservation, start);
         next < start + size && *end < reservation->mappings->len &&
         mapping_at(reservation, *end)->start == next;
         ++*end)
        next = end_of(mapping_at(reservation, *end));
    return next == start + size ? hipSuccess : hipErrorInvalidValue;
}

static void drop_allocations(const Reservation *reservation)
{
    for (guint i = 0; i < reservation->mappings->len; i++) {
        Allocation *allocation = allocation_at(mapping_at(reservation, i)->start);
        if (allocation != NULL)
            allocation_release(allocation, &caller);
    }
}

static HipError make_allocations(const Reservation *reservation)
{
    for (guint i = 0; i < reservation->mappings->len;) {
        Mapping run = *mapping_at(reservation, i);
        for (i++; i < reservation->mappings->len; i++) {
            const Mapping *next = mapping_at(reservation, i);
            if (next->start != end_of(&run) || next->access != run.access)
                break;
            run.size += next->size;
        }
        if (run.access != ACCESS_NONE)
            TRY(allocation_map(run.start, twin_of(reservation, run.start), run.size,
                               run.access == ACCESS_READ_ONLY));
    }
    return hipSuccess;
}

static HipError set_access(char *start, size_t size, const AccessRequest *requests, size_t count)
{
    Reservation *reservation;
    guint first;
    guint end;
    TRY(requests != NULL && count > 0 ? find_mappings(start, size, &reservation, &first, &end)
                                      : hipErrorInvalidValue);
    uint32_t access = ACCESS_NONE;
    for (size_t i = 0; i < count; i++) {
        access = requests[i].access;
        TRY(access <= ACCESS_READ_ONLY || access == ACCESS_ALL
                ? check_location(&requests[i].location)
                : hipErrorInvalidValue);
    }
    drop_allocations(reservation);
    for (guint i = first; i < end; i++)
        mapping_at(reservation, i)->access = access;
    return make_allocations(reservation);
}

static HipError unmap(char *start, size_t size)
{
    HipError pending = queue_wait_for_all();
    Reservation *reservation;
    guint first;
    guint end;
    TRY(find_mappings(start, size, &reservation, &first, &end));
    drop_allocations(reservation);
    map_nothing(twin_of(reservation, start), size, MAP_FIXED);
    for (guint i = first; i < end; i++) {
        mapping_at(reservation, i)->physical->mappings--;
        drop_if_unused(mapping_at(reservation, i)->physical);
    }
    g_array_remove_range(reservation->mappings, first, end - first);
    TRY(make_allocations(reservation));
    return pending;
}

static const Mapping *mapping_of(const char *pointer)
{
    const Reservation *reservation = reservation_of(pointer, 1);
    guint index = reservation != NULL ? first_after(reservation, pointer) : 0;
    return reservation != NULL && index < reservation->mappings->len &&
                   mapping_at(reservation, index)->start <= pointer
               ? mapping_at(reservation, index)
               : NULL;
}

static HipError retain(Physical **result, const Mapping *mapping)
{
    TRY(mapping != NULL ? GIVE(result, mapping->physical) : hipErrorInvalidValue);
    mapping->physical->handles++;
    return hipSuccess;
}

HIP(hipMemMap, (void *start, size_t size, size_t offset, Physical *physical, uint64_t flags),
    map(start, size, offset, physical, flags))
HIP(hipMemUnmap, (void *start, size_t size), unmap(start, size))
HIP(hipMemSetAccess, (void *start, size_t size, const AccessRequest *requests, size_t count),
    set_access(start, size, requests, count))
HIP(hipMemGetAccess, (uint64_t *access, const HipLocation *location, void *pointer),
    mapping_of(pointer) != NULL && check_location(location) == hipSuccess
        ? GIVE(access, mapping_of(pointer)->access)
        : hipErrorInvalidValue)
HIP(hipMemRetainAllocationHandle, (Physical * *physical, void *pointer),
    retain(physical, mapping_of(pointer)))
