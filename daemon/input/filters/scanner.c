#include "input/filters/scanner.h"

#include <string.h>

#include "input/keys.h"

#define LONGEST_GAP (30 * USEC_PER_MSEC)
#define SHORTEST_SCAN 4
#define TERMINATORS "\r\n\t"

static const unsigned modifier_keys[] = {
	KEY_LEFTSHIFT, KEY_RIGHTSHIFT, KEY_LEFTCTRL, KEY_RIGHTCTRL,
	KEY_LEFTALT,   KEY_RIGHTALT,   KEY_CAPSLOCK, KEY_NUMLOCK,
};
/* The bits of the first four. */
#define SHIFT_BITS 0x3
#define CONTROL_BITS 0xc

/* 0 for any other key. */
static unsigned modifier_bit(unsigned code)
{
	for (size_t i = 0; i < LENGTH(modifier_keys); i++) {
		if (code == modifier_keys[i])
			return 1U << i;
	}
	return 0;
}

/* Readers type a control character, such as GS1's separator, with Ctrl. */
static char character_of(const struct scanner *scanner, unsigned code)
{
	char character = key_character(code, scanner->modifiers & SHIFT_BITS);

	if (scanner->modifiers & CONTROL_BITS && character > '@' && character != '`')
		return (char)(character & 0x1f);
	return character;
}

static void pass_on(const struct scanner *scanner, struct key_event key)
{
	key.scanned = scanner->is_scan;
	scanner->listener.key(scanner->listener.data, key);
}

static void pass_on_delayed(struct scanner *scanner)
{
	for (size_t i = 0; i < scanner->delayed_count; i++)
		pass_on(scanner, scanner->delayed[i]);
	scanner->delayed_count = 0;
}

static void report_text(struct scanner *scanner)
{
	char *rest = scanner->text;

	scanner->text[scanner->length] = '\0';
	scanner->length = 0;
	while (rest && scanner->is_scan && !scanner->is_incomplete) {
		const char *field = strsep(&rest, TERMINATORS);

		if (*field)
			scanner->listener.scan(scanner->listener.data, field);
	}
}

static void end_text(struct scanner *scanner)
{
	pass_on_delayed(scanner);
	report_text(scanner);
	scanner->is_scan = scanner->is_incomplete = false;
	scanner->typed = 0;
}

static void add_character(struct scanner *scanner, char character, usec_t time)
{
	if (scanner->length == MAX_SCAN_LENGTH)
		report_text(scanner);
	scanner->text[scanner->length++] = character;
	scanner->last_time = MAX(scanner->last_time, time);
	if (!strchr(TERMINATORS, character)) {
		scanner->is_scan |= ++scanner->typed >= SHORTEST_SCAN;
	} else if (scanner->is_scan) {
		report_text(scanner);
		scanner->is_incomplete = false;
	}
}

void scanner_feed(struct scanner *scanner, struct key_event key)
{
	unsigned modifier = modifier_bit(key.code);
	char character = key.down ? character_of(scanner, key.code) : '\0';

	scanner_wait(scanner, key.time);
	scanner->modifiers = (scanner->modifiers & ~modifier) | (key.down ? modifier : 0);
	if (character)
		add_character(scanner, character, key.time);
	else if (key.down && !modifier && !scanner->is_scan)
		end_text(scanner);

	if (scanner->is_scan || scanner->delayed_count == MAX_DELAYED_KEYS)
		pass_on_delayed(scanner);
	if (scanner->delayed_count > 0 || (character && !scanner->is_scan && key_moves(key.code)))
		scanner->delayed[scanner->delayed_count++] = key;
	else
		pass_on(scanner, key);
}

usec_t scanner_deadline(const struct scanner *scanner)
{
	bool holds_something = scanner->is_scan || scanner->delayed_count > 0;

	return holds_something ? scanner->last_time + LONGEST_GAP + 1 : USEC_NEVER;
}

void scanner_wait(struct scanner *scanner, usec_t time)
{
	if (time > scanner->last_time + LONGEST_GAP)
		end_text(scanner);
}

void scanner_lose_track(struct scanner *scanner, usec_t time)
{
	scanner->is_scan = scanner->is_incomplete = true;
	scanner->last_time = time;
	pass_on_delayed(scanner);
}
