/* zot without a compiler: a metro network that lives in a file, cycles and all.
 *
 *     metro FILE FROM TO MINUTES    connects two stations, and makes what does not exist yet
 *     metro FILE                    prints the network
 */
#include <metro_classes.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zot/file.h>
#include <zot/verify.h>

enum { MINUTES_A_DAY = 24 * 60 };

static zot_object *read_network(zot_context *context, const char *path)
{
    zot_object *root = zot_read(context, path);
    bool is_sound = root && zot_verify(root) &&
                    STY_WANT(zot_therapist(context), metro_is_network(root), STY_IN_FILE(path),
                             "this is not a metro network");
    return is_sound ? root : NULL;
}

static zot_object *station_named(zot_object *network, const char *name)
{
    ZOT_EACH_IN_LIST (station, metro_network_stations(network))
        if (strcmp(metro_station_name(station), name) == 0)
            return station;
    zot_object *station = metro_new_station(zot_context_of(network), name);
    metro_network_append_stations(network, station);
    return station;
}

static bool add_track(zot_context *context, const char *path, char *const *words)
{
    char *end = NULL;
    long minutes = strtol(words[2], &end, 10);
    STY_NEED(zot_therapist(context), !*end && minutes > 0 && minutes <= MINUTES_A_DAY, STY_NOWHERE,
             "'%s' is not a number of minutes", words[2]);
    zot_object *network =
        access(path, F_OK) == 0 ? read_network(context, path) : metro_new_network(context);
    if (!network)
        return false;
    zot_object *from = station_named(network, words[0]);
    zot_object *to = station_named(network, words[1]);
    return metro_station_append_tracks(from, metro_new_track(context, to, (uint32_t)minutes)) &&
           metro_station_append_tracks(to, metro_new_track(context, from, (uint32_t)minutes)) &&
           zot_write(network, path);
}

static bool print_network(const zot_object *network)
{
    if (!network)
        return false;
    ZOT_EACH_IN_LIST (station, metro_network_stations(network)) {
        printf("%s:", metro_station_name(station));
        ZOT_EACH_IN_LIST (track, metro_station_tracks(station))
            printf(" %s (%u min)", metro_station_name(metro_track_to(track)),
                   metro_track_minutes(track));
        putchar('\n');
    }
    return true;
}

int main(int count, char **arguments)
{
    sty_therapist *doc = sty_therapist_new("metro");
    zot_context *context = zot_context_new(doc);
    bool done = STY_WANT(doc, count == 2 || count == 5, STY_NOWHERE,
                         "usage: metro FILE [FROM TO MINUTES]") &&
                zot_add_dialect(context, &metro_dialect) &&
                (count == 2 ? print_network(read_network(context, arguments[1]))
                            : add_track(context, arguments[1], arguments + 2));
    zot_context_free(context);
    sty_therapist_free(doc);
    return done ? 0 : 1;
}
