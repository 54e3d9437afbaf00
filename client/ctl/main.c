/* tilepanctl: the daemon's commands, from a shell. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "client/ctl/help.h"
#include "client/ctl/session.h"

static enum status wrong_usage(const struct verb *verb, const struct error *error)
{
	fprintf(stderr, "tilepanctl: %s\n", error->message);
	if (verb->command.name)
		help_usage(stderr, verb);
	else
		fputs("usage: tilepanctl [OPTIONS] COMMAND [ARGS]\n"
		      "\"tilepanctl help\" lists the commands.\n",
		      stderr);
	return STATUS_USAGE;
}

static enum status explain(const struct parsed_args *args, const struct options *options)
{
	const char *topic = json_string_value(json_object_get(args->params, "command"));
	struct verb verb = args->verb;
	struct error error;

	if (verb.kind == VERB_HELP && topic && !verb_find(topic, &verb, &error))
		return wrong_usage(&verb, &error);
	if (options->version)
		puts("tilepanctl " TILEPAN_VERSION);
	else if (!verb.command.name || (verb.kind == VERB_HELP && !topic))
		help_overview();
	else
		help_verb(&verb);
	if (fflush(stdout) == 0)
		return STATUS_DONE;
	fprintf(stderr, "tilepanctl: cannot write the output: %s\n", strerror(errno));
	return STATUS_REFUSED;
}

static enum status run(const struct parsed_args *args, const struct options *options)
{
	struct session session;

	session_init(&session, options);
	if (args->verb.kind == VERB_STREAM)
		stdin_mode_run(&session);
	else
		session_command(&session, args);
	session_finish(&session);
	return session.status;
}

/* If one stayed closed, the socket could get its number and be used as stdin or stdout. */
static void fill_standard_descriptors(void)
{
	int fd;

	do
		fd = open("/dev/null", O_RDWR | O_CLOEXEC);
	while (fd >= 0 && fd <= STDERR_FILENO);
	if (fd >= 0)
		close(fd);
}

int main(int argc, char **argv)
{
	struct options options;
	struct parsed_args args = { 0 };
	struct error error;
	enum status status;

	fill_standard_descriptors();
	if (argc > 2 && strcmp(argv[1], "--complete") == 0) {
		complete_last_word(argv + 2);
		return STATUS_DONE;
	}
	if (!options_init(&options, &error) ||
	    !parse_args(&args, argv + (argc > 0), &options, &error))
		status = wrong_usage(&args.verb, &error);
	else if (options.help || options.version || args.verb.kind == VERB_HELP)
		status = explain(&args, &options);
	else
		status = run(&args, &options);
	json_decref(args.params);
	return (int)status;
}
