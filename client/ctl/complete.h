/* What completion.bash offers, from the tables of verbs and options. */
#pragma once

/*
 * `words` are those after "tilepanctl", up to the cursor: at least one, and then NULL. Prints what
 * may stand for the last (for its part after '=', if it has one), a line each, or else "<files>".
 */
void complete_last_word(char **words);
