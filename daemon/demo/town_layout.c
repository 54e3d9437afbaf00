#include "demo/town_layout.h"

#include <string.h>

#include "demo/catalog.h"

/* The fountain's distance from the left and the top of the rows below. */
#define TOWN_REACH 25

/*
 * The town, a character for each cell. An entry's symbol (catalog.c) is on its north-west cell,
 * with '-' on the rest. A space is left wild, '.' is lawn, and `surfaces` has the others.
 */
/* clang-format off */
static const char *const town_rows[] = {
	"                     #",
	"               vvvvv.#iwwwww",
	"               vvvvv.#.wwwww",
	"               vvvvvi#iwwwww",
	"               ......#.wwwww",
	"               ggg.9-#i.h.h.",
	"               ggg.--#......",
	"              #################B---#########",
	"        a.a.a.#8-.o7-#9-o.7-.#i    .#7-.o8-",
	"        ......#--b.--#--..--l#.    .#--b.--",
	"        a.a.a.#.l..a.#.a..b..#i    .#.l..a.",
	"        ......#b..o..#o..m..b#.    .#..m...",
	"        a.a.a.#5-4-6-#4-6-b5-#i    c#6-b5-.",
	"        ......#------#----.--#.    .#--.--o",
	"       #######################i    .######",
	" .wwww.#7-.l8-#6-4-5-#o.l.o.l#.    c#4-b7-",
	" .wwww.#--a.--#------#.b...b.#i z  .#--.--",
	" .wwww.#..o.5-#4-ob4-#i*%*%*.#.    .#.o...",
	" h.....#m.b.--#--.l--#.H----.#i    c#2-b      z     y",
	" .7-.W.#9-.b4-#3-1-2-#i-----i#.    .#--.  y",
	" .--h..#--o.--#------#:-----:#i    .#I:.",
	"######################I:::::I##B---#####PPPP",
	"wwwww.i#8-b.6-#4-6-3-#ST:::ST#I    .#3-b      .p...",
	"wwwww..#--.o--#------#::+++::#:    .#--..     .....",
	"wwwww.i#.a..b.#b.a.2-#T+F--+U#U    .#U:..  y  ..L..",
	"wwwww..#7-.c4-#5-.b--#:+---+:#:    c#::..     .b.b.",
	"ggggg.i#--..--#--o.:U#S+---+U#U    .#ST..     .....",
	"ggggg..#b.9-1-#1-2-1-#::+++::#:    .#::..  z",
	"ggggg.i#o.----#------#I:U:U:I#I    .#U:b.",
	"###############################B---#####PPPP",
	"vvvv.8-#5-b.4-#oc.n.l#*%*:*%*#i    .#I:.",
	"vvvv.--#--.l--#......#c.n:n.c#.    .#5-.",
	"vvvv.h.#.o..b.#......#...:...#i    c#--b    z   y",
	"......h#..a.8-#......#7-b:b8-#.    .#.a...",
	".wwwww.#7-..--#......#--.:.--#i y  .#8-b9-",
	".wwwww.#--b.o.#c*%*n.#b.a:a.b#.    c#--.--",
	".wwwww.#######################i    .######",
	"        .wwww.#6-8-5-#1-4-.2-#.    .#4-b7-.",
	"        .wwww.#------#----b--#i    c#--.--o",
	"        h..W..#b..o..#o...l..#.    .#.o....",
	"        .h....#.m..7-#.b.a..b#i    .#...c.b",
	"        .vvvv.#9-b.--#8-.7-9-#.    c#9-.8-.",
	"        .vvvv.#--.a.b#--b----#i    .#--b--l",
	"              #################B---#########",
	"               gggg.i#7-.a.a  .... ...",
	"               gggg..#--....  .... ...",
	"               .....i#.a.a.a",
	"               wwww..#......",
	"               wwww.i#.a.a.a",
	"               wwww..#",
	"                     #",
};
/* clang-format on */

static const struct {
	const char *symbols;
	struct ground ground;
} surfaces[] = {
	{ "#", { GROUND_ROAD, 0 } },
	{ ":123456HSTUI", { GROUND_PAVING, 0 } },
	{ "+F", { GROUND_PAVING, 1 } },
	{ "*", { GROUND_FLOWERS, 0 } },
	{ "%", { GROUND_FLOWERS, 1 } },
	{ "w", { GROUND_FIELD, CROP_WHEAT } },
	{ "v", { GROUND_FIELD, CROP_LAVENDER } },
	{ "g", { GROUND_FIELD, CROP_GREENS } },
};

static char symbol_at(int x, int y)
{
	size_t col = x + TOWN_REACH, row = y + TOWN_REACH;

	if (row >= LENGTH(town_rows) || col >= strlen(town_rows[row]))
		return ' ';
	return town_rows[row][col];
}

static struct site *site_at(struct town_layout *town, int x, int y)
{
	return &town->sites[y + ISLAND_REACH][x + ISLAND_REACH];
}

struct site town_site(const struct town_layout *town, int x, int y)
{
	if (x < -ISLAND_REACH || x >= ISLAND_REACH || y < -ISLAND_REACH || y >= ISLAND_REACH)
		return island_open_sea(x, y);
	return town->sites[y + ISLAND_REACH][x + ISLAND_REACH];
}

/* Water and shores stay as they are, so that the coast is never broken. */
static void lay_surface(struct site *site, char symbol)
{
	for (size_t i = 0; i < LENGTH(surfaces); i++)
		if (site->ground.kind == GROUND_GRASS && strchr(surfaces[i].symbols, symbol))
			site->ground = surfaces[i].ground;
}

static void fill_site(struct town_layout *town, int x, int y)
{
	struct site *site = site_at(town, x, y);
	char symbol = symbol_at(x, y);

	if (symbol == ' ' && site->ground.kind == GROUND_GRASS)
		symbol = island_growth(x, y);
	if (symbol == ' ' || symbol == 0)
		return;

	const struct catalog_entry *entry = catalog_find(symbol);

	if (!entry) {
		lay_surface(site, symbol);
		return;
	}
	for (int south = 0; south < entry->cells.height; south++) {
		for (int east = 0; east < entry->cells.width; east++) {
			site = site_at(town, x + east, y + south);
			lay_surface(site, symbol);
			site->symbol = symbol;
			site->anchor = east == 0 && south == entry->cells.height - 1;
		}
	}
}

static bool carries_traffic(const struct town_layout *town, int x, int y)
{
	struct site site = town_site(town, x, y);

	return site.ground.kind == GROUND_ROAD ||
	       (site.symbol && catalog_find(site.symbol)->underfoot);
}

static uint8_t ways_out(const struct town_layout *town, int x, int y)
{
	return (carries_traffic(town, x, y - 1) ? WAY_NORTH : 0) |
	       (carries_traffic(town, x + 1, y) ? WAY_EAST : 0) |
	       (carries_traffic(town, x, y + 1) ? WAY_SOUTH : 0) |
	       (carries_traffic(town, x - 1, y) ? WAY_WEST : 0);
}

void town_lay_out(struct town_layout *town)
{
	island_shape(town);
	for (int y = -ISLAND_REACH; y < ISLAND_REACH; y++)
		for (int x = -ISLAND_REACH; x < ISLAND_REACH; x++)
			fill_site(town, x, y);
	for (int y = -ISLAND_REACH; y < ISLAND_REACH; y++)
		for (int x = -ISLAND_REACH; x < ISLAND_REACH; x++)
			if (site_at(town, x, y)->ground.kind == GROUND_ROAD)
				site_at(town, x, y)->ground.form = ways_out(town, x, y);
}
