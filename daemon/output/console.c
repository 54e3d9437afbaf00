#include "output/console.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define RELEASE_SIGNAL SIGUSR1
#define ACQUIRE_SIGNAL SIGUSR2
#define OPEN_FLAGS (O_RDWR | O_CLOEXEC | O_NOCTTY)

struct console {
	int fd, number;
	bool taken;
	int found_mode;	 /* KD_TEXT or KD_GRAPHICS */
	int found_front; /* the number of the console that was in front */
	sd_event_source *release, *acquire;
	void (*switched)(void *data, bool in_front);
	void *data;
};

/* 0 if this is no virtual console. */
static int console_number(int fd)
{
	unsigned int device;

	if (ioctl(fd, TIOCGDEV, &device) < 0 || major(device) != TTY_MAJOR ||
	    minor(device) > MAX_NR_CONSOLES)
		return 0;
	return (int)minor(device);
}

static int front_number(const struct console *console)
{
	struct vt_stat state;

	return ioctl(console->fd, VT_GETSTATE, &state) < 0 ? 0 : state.v_active;
}

static bool adopt(struct console *console, int fd)
{
	if (fd < 0)
		return false;
	console->number = console_number(fd);
	if (console->number)
		console->fd = fd;
	else
		close(fd);
	return console->number != 0;
}

static bool adopt_own(struct console *console)
{
	return adopt(console, fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) ||
	       adopt(console, open("/dev/tty", OPEN_FLAGS));
}

int console_own_number(void)
{
	struct console console;

	if (!adopt_own(&console))
		return 0;
	close(console.fd);
	return console.number;
}

int console_front_number(void)
{
	char name[16] = "";

	file_kernel_text("/sys/class/tty/tty0/active", name, sizeof(name));
	return (int)strtol(name + strlen("tty"), NULL, 10);
}

static bool open_console(struct console *console, struct error *error)
{
	bool own = adopt_own(console);
	struct vt_mode switching;

	if (!own && !adopt(console, open("/dev/tty0", OPEN_FLAGS)))
		return fail(error, ERROR_UNREADABLE, "cannot open /dev/tty0: %s", strerror(errno));
	if (ioctl(console->fd, KDGETMODE, &console->found_mode) < 0 ||
	    ioctl(console->fd, VT_GETMODE, &switching) < 0)
		return fail(error, ERROR_UNREADABLE, "cannot read the mode of tty%d: %s",
			    console->number, strerror(errno));
	if (switching.mode == VT_PROCESS) {
		if (!own)
			return fail(error, ERROR_NOT_NOW, "tty%d belongs to another program",
				    console->number);
		/* A program was killed here before it could give the console back. */
		console->found_mode = KD_TEXT;
	}
	console->found_front = front_number(console);
	return true;
}

static int on_release(sd_event_source *source, const struct signalfd_siginfo *info, void *data)
{
	struct console *console = data;

	/* Any process may send this signal. Only one from the kernel means that a switch waits. */
	if (info->ssi_code != SI_KERNEL)
		return 0;
	console->switched(console->data, false);
	ioctl(console->fd, VT_RELDISP, 1);
	/* The switch may have been cancelled, and then no signal says that we are back. */
	if (front_number(console) == console->number)
		console->switched(console->data, true);
	return 0;
}

static int on_acquire(sd_event_source *source, const struct signalfd_siginfo *info, void *data)
{
	struct console *console = data;

	if (front_number(console) != console->number)
		return 0;
	ioctl(console->fd, VT_RELDISP, VT_ACKACQ);
	console->switched(console->data, true);
	return 0;
}

/* The signals stay blocked forever, because one that is pending at exit would kill the process. */
static bool catch_signals(struct console *console, sd_event *loop, struct error *error)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, RELEASE_SIGNAL);
	sigaddset(&signals, ACQUIRE_SIGNAL);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);

	int status =
		sd_event_add_signal(loop, &console->release, RELEASE_SIGNAL, on_release, console);

	if (status >= 0)
		status = sd_event_add_signal(loop, &console->acquire, ACQUIRE_SIGNAL, on_acquire,
					     console);
	return status >= 0 ||
	       fail(error, ERROR_INTERNAL, "cannot follow console switches: %s", strerror(-status));
}

static bool take(struct console *console, struct error *error)
{
	struct vt_mode switching = {
		.mode = VT_PROCESS,
		.relsig = RELEASE_SIGNAL,
		.acqsig = ACQUIRE_SIGNAL,
	};

	console->taken = ioctl(console->fd, VT_SETMODE, &switching) == 0;
	if (!console->taken || ioctl(console->fd, KDSETMODE, KD_GRAPHICS) < 0)
		return fail(error, ERROR_UNREADABLE, "cannot take tty%d: %s", console->number,
			    strerror(errno));
	if (console->found_front != console->number)
		console_switch(console, console->number);
	return true;
}

static void restore(struct console *console)
{
	struct vt_mode switching = { .mode = VT_AUTO };

	ioctl(console->fd, KDSETMODE, console->found_mode);
	ioctl(console->fd, VT_SETMODE, &switching);
	if (console->found_front != console->number && front_number(console) == console->number)
		console_switch(console, console->found_front);
}

struct console *console_create(sd_event *loop, void (*switched)(void *data, bool in_front),
			       void *data, struct error *error)
{
	struct console *console = malloc(sizeof(*console));

	if (!console)
		return no_memory(error);
	*console = (struct console){ .fd = -1, .switched = switched, .data = data };
	if (open_console(console, error) && catch_signals(console, loop, error) &&
	    take(console, error))
		return console;
	console_destroy(console);
	return NULL;
}

void console_destroy(struct console *console)
{
	if (!console)
		return;
	if (console->taken)
		restore(console);
	sd_event_source_disable_unref(console->release);
	sd_event_source_disable_unref(console->acquire);
	if (console->fd >= 0)
		close(console->fd);
	free(console);
}

void console_switch(struct console *console, int number)
{
	ioctl(console->fd, VT_ACTIVATE, number);
}
