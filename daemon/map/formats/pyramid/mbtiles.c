/*
 * MBTiles: an SQLite database with a table or view `tiles`. The file is not trusted, nor written.
 */
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "map/formats/pyramid/survey.h"
#include "protocol/text.h"

/* SQLite's own memory, but for an index that we make: 512 KiB of pages, and the schema. */
#define USUAL_MEMORY ((size_t)1 << 20)
#define LONGEST_TILE (128 << 20)
/* A view is a program, which may never end. It is counted in rounds of this many instructions. */
#define ROUND 1000
#define ROUNDS_PER_READ 1000
#define BYTES_PER_ROUND 100

/* The parameters are a level, a column, and a row or else the level's last number. */
#define READ_TILE                                                                                  \
	"SELECT tile_data FROM tiles WHERE zoom_level = ?1 AND tile_column = ?2 AND tile_row = ?3"
#define PLACES                                                                                     \
	"SELECT tile_column, tile_row FROM tiles WHERE zoom_level = ?1 AND tile_row BETWEEN 0 "    \
	"AND ?3 AND "
#define FIRST_TILE PLACES "tile_column BETWEEN ?2 AND ?3 ORDER BY tile_column, tile_row LIMIT 1"
#define LAST_TILE                                                                                  \
	PLACES "tile_column BETWEEN 0 AND ?2 ORDER BY tile_column DESC, tile_row DESC LIMIT 1"

struct mbtiles {
	struct tile_source source;
	pthread_mutex_t lock; /* over the rest, once it is open */
	sqlite3 *database;
	sqlite3_stmt *read, *first, *last;
	int64_t rounds_left;
	const atomic_bool *cancelled; /* while it is opened */
	struct budget *budget;
	size_t borrowed;
};

static int on_progress(void *data)
{
	struct mbtiles *file = data;

	return --file->rounds_left < 0 || (file->cancelled && *file->cancelled);
}

static bool check(const struct mbtiles *file, int status, struct error *error)
{
	if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
		return true;
	if (status == SQLITE_NOMEM)
		return fail_memory(error);
	if (status == SQLITE_FULL)
		return fail(
			error, ERROR_LIMIT,
			"it has no index, and one needs more memory than --memory-limit allows");
	if (status == SQLITE_INTERRUPT)
		return fail(error, ERROR_LIMIT, "looking up its tiles takes too long");
	return fail(error, ERROR_INVALID, "unusable MBTiles: %s", sqlite3_errmsg(file->database));
}

static bool run(const struct mbtiles *file, const char *sql, struct error *error)
{
	return check(file, sqlite3_exec(file->database, sql, NULL, NULL, NULL), error);
}

static bool prepare(const struct mbtiles *file, const char *sql, sqlite3_stmt **statement,
		    struct error *error)
{
	return check(file, sqlite3_prepare_v2(file->database, sql, -1, statement, NULL), error);
}

static int step(sqlite3_stmt *statement, struct tile_key key)
{
	sqlite3_reset(statement);
	sqlite3_bind_int(statement, 1, key.level);
	sqlite3_bind_int(statement, 2, key.x);
	sqlite3_bind_int(statement, 3, key.y);
	return sqlite3_step(statement);
}

static bool copy_tile(const struct mbtiles *file, struct pool *pool, struct image_file *tile,
		      struct error *error)
{
	const void *blob = sqlite3_column_blob(file->read, 0);

	tile->size = (size_t)sqlite3_column_bytes(file->read, 0);
	if (!blob)
		return sqlite3_errcode(file->database) != SQLITE_NOMEM || fail_memory(error);
	tile->bytes = pool_alloc(pool, tile->size, 1, error);
	return tile->bytes && memcpy(tile->bytes, blob, tile->size);
}

static enum tile_status read_tile(struct tile_source *source, struct tile_key key,
				  struct pool *pool, struct image_file *tile, struct error *error)
{
	struct mbtiles *file = (struct mbtiles *)source;

	pthread_mutex_lock(&file->lock);
	file->rounds_left = ROUNDS_PER_READ;

	int status = step(file->read, key);
	bool ok = check(file, status, error) &&
		  (status != SQLITE_ROW || copy_tile(file, pool, tile, error));

	sqlite3_reset(file->read);
	pthread_mutex_unlock(&file->lock);
	if (!ok)
		return TILE_FAILED;
	return status == SQLITE_ROW ? TILE_READ : TILE_ABSENT;
}

static void close_file(struct tile_source *source)
{
	struct mbtiles *file = (struct mbtiles *)source;

	sqlite3_finalize(file->read);
	sqlite3_finalize(file->first);
	sqlite3_finalize(file->last);
	sqlite3_close(file->database);
	pthread_mutex_destroy(&file->lock);
	budget_give(file->budget, file->borrowed);
}

static bool borrow(struct mbtiles *file, size_t size, struct error *error)
{
	if (!budget_take(file->budget, size, error))
		return false;
	file->borrowed += size;
	return true;
}

/*
 * It takes no locks and makes no files, so it works on a read-only card. A write-ahead log that
 * has anything in it is read too, with its index in memory: that is what EXCLUSIVE does here.
 */
static bool connect_to(struct mbtiles *file, const char *path, struct error *error)
{
	char real[PATH_MAX], log[PATH_MAX + 8],
		uri[3 * PATH_MAX + 32] = "file:", *end = strchr(uri, '\0');
	struct stat status = { 0 };

	stat(path, &status);
	file->rounds_left = 10 * ROUNDS_PER_READ + status.st_size / BYTES_PER_ROUND;
	snprintf(log, sizeof(log), "%s-wal", realpath(path, real) ? real : path);
	for (size_t i = 0; path[i] && i < PATH_MAX; i++)
		end += snprintf(end, 4, "%%%02x", (unsigned char)path[i]);
	snprintf(end, 16, "?immutable=%d", stat(log, &status) < 0 || status.st_size == 0);

	int result = sqlite3_open_v2(uri, &file->database,
				     SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
				     "unix-none");

	if (!check(file, result, error))
		return false;
	sqlite3_db_config(file->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
	sqlite3_db_config(file->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
	sqlite3_db_config(file->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
	sqlite3_limit(file->database, SQLITE_LIMIT_LENGTH, LONGEST_TILE);
	sqlite3_progress_handler(file->database, ROUND, on_progress, file);
	return run(file,
		   "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON;"
		   "PRAGMA mmap_size = 0; PRAGMA cache_size = -512; PRAGMA temp_store = MEMORY",
		   error);
}

/* SQLite's plan names each column that an index finds, and says if it must scan or sort. */
static bool count_indexed(const struct mbtiles *file, const char *sql, int *columns,
			  struct error *error)
{
	sqlite3_stmt *plan;
	int status;

	*columns = 0;
	if (!prepare(file, sql, &plan, error))
		return false;
	while ((status = sqlite3_step(plan)) == SQLITE_ROW) {
		const char *text = (const char *)sqlite3_column_text(plan, 3);

		if (!text) {
			status = SQLITE_NOMEM;
			break;
		}
		if (strstr(text, "SCAN") || strstr(text, "AUTOMATIC") ||
		    strstr(text, "TEMP B-TREE"))
			*columns = INT_MIN;
		*columns += !!strstr(text, "zoom_level=") + !!strstr(text, "tile_column=") +
			    !!strstr(text, "tile_row=");
	}
	sqlite3_finalize(plan);
	return check(file, status, error);
}

static int note_pages(void *pages, int count, char **values, char **names)
{
	return !values[0] || !text_to_number(values[0], pages);
}

/* A view of our own hides the file's. It says where each tile is: in a row, or else in memory. */
static bool make_index(struct mbtiles *file, struct error *error)
{
	static const struct {
		const char *rows, *data;
	} layouts[] = {
		{ "rowid FROM main.tiles WHERE EXISTS (SELECT 1 FROM main.sqlite_master WHERE "
		  "type = 'table' AND name LIKE 'tiles')",
		  "(SELECT tile_data FROM main.tiles WHERE rowid = place)" },
		{ "images.rowid FROM main.map JOIN main.images USING (tile_id)",
		  "(SELECT tile_data FROM main.images WHERE rowid = place)" },
		{ "tile_data FROM main.tiles", "place" },
	};
	const size_t page = 4096;
	double pages = 0;
	char sql[512];

	snprintf(sql, sizeof(sql),
		 "PRAGMA temp.page_size = %zu; PRAGMA temp.max_page_count = %zu; CREATE TEMP TABLE "
		 "places "
		 "(zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, place, "
		 "PRIMARY KEY (zoom_level, tile_column, tile_row)) WITHOUT ROWID",
		 page, MAX(MIN((file->budget->limit - file->budget->used) / page, INT32_MAX), 2));
	if (!run(file, sql, error))
		return false;

	size_t i = 0;

	for (;; i++) {
		snprintf(
			sql, sizeof(sql),
			"INSERT OR IGNORE INTO places SELECT zoom_level, tile_column, tile_row, %s",
			layouts[i].rows);

		int status = sqlite3_exec(file->database, sql, NULL, NULL, NULL);
		bool is_last = i == LENGTH(layouts) - 1;

		if ((status != SQLITE_ERROR || is_last) && !check(file, status, error))
			return false;
		if (is_last || (status == SQLITE_OK && sqlite3_changes(file->database) > 0))
			break;
	}
	snprintf(sql, sizeof(sql),
		 "CREATE TEMP VIEW tiles AS SELECT zoom_level, tile_column, tile_row, %s AS "
		 "tile_data "
		 "FROM places; PRAGMA temp.page_count",
		 layouts[i].data);

	int status = sqlite3_exec(file->database, sql, note_pages, &pages, NULL);

	/* note_pages() aborts only if SQLite had no memory for the number's text. */
	return check(file, status == SQLITE_ABORT ? SQLITE_NOMEM : status, error) &&
	       borrow(file, (size_t)pages * page, error);
}

static bool ensure_index(struct mbtiles *file, struct map *map, struct error *error)
{
	int of_read, of_survey;

	if (!count_indexed(file, "EXPLAIN QUERY PLAN " READ_TILE, &of_read, error) ||
	    !count_indexed(file, "EXPLAIN QUERY PLAN " FIRST_TILE, &of_survey, error))
		return false;
	return (of_read >= 3 && of_survey >= 1) ||
	       (make_index(file, error) && map_warn(map, error,
						    "its tiles have no index on zoom_level, "
						    "tile_column and tile_row, so one is "
						    "made in memory each time that it is loaded"));
}

static bool read_metadata(struct mbtiles *file, struct survey *survey, struct error *error)
{
	sqlite3_stmt *rows;
	int status = sqlite3_prepare_v2(
		file->database,
		"SELECT name, value FROM metadata WHERE length(name) < 16 AND "
		"typeof(value) IN ('text', 'blob') AND name != 'json' LIMIT 1000",
		-1, &rows, NULL);
	bool ok = true;

	if (status == SQLITE_ERROR) /* there is no such table */
		return true;
	while (ok && rows && (status = sqlite3_step(rows)) == SQLITE_ROW) {
		const char *name = (const char *)sqlite3_column_text(rows, 0);
		const char *value = (const char *)sqlite3_column_text(rows, 1);

		if (!name || !value) {
			ok = sqlite3_errcode(file->database) != SQLITE_NOMEM || fail_memory(error);
			continue;
		}
		if (text_is(name, "scheme"))
			survey->pyramid->rows_from_south = !text_is(value, "xyz");
		ok = survey_metadata(survey, name, value, error);
	}
	sqlite3_finalize(rows);
	return ok && check(file, status, error);
}

/* A tile, as a rectangle, which is empty if the statement finds none. */
static bool find_tile(const struct mbtiles *file, sqlite3_stmt *statement, int level,
		      int32_t column, struct rect *tile, struct error *error)
{
	int32_t last = (1 << level) - 1;
	int status = step(statement, (struct tile_key){ level, column, last });

	*tile = (struct rect){ 0 };
	if (status == SQLITE_ROW)
		*tile = rect_at(sqlite3_column_int(statement, 0) & last,
				sqlite3_column_int(statement, 1) & last, (struct size){ 1, 1 });

	bool ok = check(file, status, error);

	sqlite3_reset(statement);
	return ok;
}

static bool find_column(void *data, int level, int32_t from, struct rect *column,
			struct error *error)
{
	const struct mbtiles *file = data;
	struct rect last = { 0 };

	if (!find_tile(file, file->first, level, from, column, error) ||
	    (column->x0 >= from && !find_tile(file, file->last, level, column->x0, &last, error)))
		return false;
	*column = rect_is_empty(*column) || column->x0 < from ? (struct rect){ 0 }
							      : rect_hull(*column, last);
	return true;
}

bool mbtiles_open(struct survey *survey, struct error *error)
{
	struct pyramid *pyramid = survey->pyramid;
	struct mbtiles *file = pool_alloc(&pyramid->pool, 1, sizeof(*file), error);

	if (!file)
		return false;
	*file = (struct mbtiles){ { read_tile, .close = close_file },
				  PTHREAD_MUTEX_INITIALIZER,
				  .cancelled = survey->cancelled,
				  .budget = pyramid->pool.budget };
	pyramid->source = &file->source;
	pyramid->rows_from_south = true;
	if (!borrow(file, USUAL_MEMORY, error) || !connect_to(file, pyramid->path, error) ||
	    !ensure_index(file, survey->map, error) || !read_metadata(file, survey, error) ||
	    !prepare(file, READ_TILE, &file->read, error) ||
	    !prepare(file, FIRST_TILE, &file->first, error) ||
	    !prepare(file, LAST_TILE, &file->last, error))
		return false;
	for (int level = 0; level <= PYRAMID_MAX_LEVEL; level++) {
		struct rect last;

		if (!find_tile(file, file->last, level, (1 << level) - 1, &last, error) ||
		    !survey_columns(survey, level, last.x1 - 1, find_column, file, error))
			return false;
	}
	file->cancelled = NULL;
	return true;
}
