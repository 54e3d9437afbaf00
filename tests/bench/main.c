/* The scrolling benchmark. docs/benchmarks.md gives the method. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "footprint.h"
#include "public.h"
#include "table.h"
#include "targets.h"

static const char usage[] =
	"usage: bench [--paced] [--targets] [--table] [--check] [--scene NAME] TILEPAND DIRECTORY\n"
	"  --paced    only the targets at 60 Hz\n"
	"  --targets  only those at full speed\n"
	"  --table    only the table\n"
	"  --check    only compare the pictures\n"
	"  --scene    only orthogonal, diamond, island or frontier_plains; or demo, for memory\n"
	"The maps are written to DIRECTORY. $TILEPAN_MAPS names the folder of public maps.\n";

static const struct stage_plan generated_plans[] = {
	{ "orthogonal", .cell = { 32, 32 }, .sprite_height = 64, .side = 256 },
	{ "diamond", .diamond = true, .cell = { 64, 32 }, .sprite_height = 96, .side = 256 },
};

static const struct public_plan public_plans[] = {
	{ "island", "tiled/examples/rpg/island.tmx",
	  .tileset = "tiled/examples/rpg/beach_tileset.tsx" },
	{ "frontier_plains", "flare/tiled/frontier/frontier_plains.tmx", .has_gaps = true },
};

struct job {
	int paced, targets, table, check;
	const char *scene;  /* NULL for all */
	const char *folder; /* of public maps, or NULL */
	struct site site;
	struct display display;
	struct tally tally;
};

/* A part of the benchmark, on one stage. */
typedef bool part(struct job *job, struct course course, struct error *error);

static bool do_targets(struct job *job, struct course course, struct error *error)
{
	return (job->check ? targets_check : targets_measure)(course, &job->tally, error);
}

static bool do_paced(struct job *job, struct course course, struct error *error)
{
	return job->check || targets_measure_paced(course, error);
}

static bool do_table(struct job *job, struct course course, struct error *error)
{
	return job->check ? table_check(course, &job->tally, error)
			  : table_measure(course, &job->display, &job->tally, error);
}

static bool wants(const struct job *job, const char *scene)
{
	return !job->scene || strcmp(job->scene, scene) == 0;
}

/* Takes over the stage, which is NULL if it could not be made. */
static bool on_stage(struct job *job, part *run, struct stage *stage, const struct stage_plan *plan,
		     struct error *error)
{
	bool ok = stage &&
		  run(job, (struct course){ .site = &job->site, .stage = stage, .plan = plan },
		      error);

	if (stage && !ok)
		error_locate(error, "%s", stage->name);
	stage_destroy(stage);
	return ok;
}

static bool on_generated(struct job *job, part *run, struct error *error)
{
	for (size_t i = 0; i < LENGTH(generated_plans); i++) {
		const struct stage_plan *plan = &generated_plans[i];

		if (wants(job, plan->name) &&
		    !on_stage(job, run, generated_create(plan, job->site.directory, error), plan,
			      error))
			return false;
	}
	return true;
}

static bool on_public(struct job *job, part *run, struct error *error)
{
	for (size_t i = 0; i < LENGTH(public_plans); i++) {
		const struct public_plan *plan = &public_plans[i];

		if (!wants(job, plan->name))
			continue;
		if (!job->folder)
			fprintf(stderr, "bench: %s is left out: TILEPAN_MAPS is not set\n",
				plan->name);
		else if (!on_stage(job, run,
				   public_create(plan, job->folder, job->site.directory, error),
				   NULL, error))
			return false;
	}
	return true;
}

static bool run_targets(struct job *job, struct error *error)
{
	return on_generated(job, do_targets, error) &&
	       (job->check || !wants(job, "demo") || footprint_measure(&job->site, error));
}

static bool run_table(struct job *job, struct error *error)
{
	if (!job->check) {
		job->display = display_probe(&job->site);
		if (!job->display.found)
			fputs("bench: no display is free, so every row is headless\n", stderr);
		table_begin();
	}
	return on_generated(job, do_table, error) && on_public(job, do_table, error);
}

static bool knows_scene(const struct job *job)
{
	bool known = job->targets && wants(job, "demo");

	for (size_t i = 0; i < LENGTH(generated_plans); i++)
		known |= wants(job, generated_plans[i].name);
	for (size_t i = 0; i < LENGTH(public_plans); i++)
		known |= job->table && wants(job, public_plans[i].name);
	return known;
}

static bool parse(struct job *job, int argc, char *argv[])
{
	const struct option options[] = {
		{ "paced", no_argument, &job->paced, 1 },
		{ "targets", no_argument, &job->targets, 1 },
		{ "table", no_argument, &job->table, 1 },
		{ "check", no_argument, &job->check, 1 },
		{ "scene", required_argument, NULL, 's' },
		{ 0 },
	};
	const char *folder = getenv("TILEPAN_MAPS");

	for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
		if (option == '?')
			return false;
		if (option == 's')
			job->scene = optarg;
	}
	if (argc - optind != 2)
		return false;
	if (!job->paced && !job->targets && !job->table)
		job->paced = job->targets = job->table = 1;
	job->site = (struct site){ argv[optind], argv[optind + 1] };
	job->folder = folder && *folder ? folder : NULL;
	return knows_scene(job);
}

int main(int argc, char *argv[])
{
	struct job job = { 0 };
	struct error error;

	if (!parse(&job, argc, argv)) {
		fputs(usage, stderr);
		return 2;
	}
	setlinebuf(stdout);
	if ((job.paced && !on_generated(&job, do_paced, &error)) ||
	    (job.targets && !run_targets(&job, &error)) ||
	    (job.table && !run_table(&job, &error))) {
		fprintf(stderr, "bench: %s\n", error.message);
		return 1;
	}
	printf("\npictures: %d passed, %d failed\n", job.tally.passed, job.tally.failed);
	return job.tally.failed != 0;
}
