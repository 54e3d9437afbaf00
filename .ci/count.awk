# Prints "PASSED FAILED" from the closing lines of pytest, the fuzzers and the benchmark.
# A test that was skipped did not run, so it counts as failed.

/^(=+ )?[0-9]+ [a-z]+(, [0-9]+ [a-z]+)* in [0-9.]+s/ || /^(pictures: )?[0-9]+ passed, [0-9]+ failed/ {
	for (i = 2; i <= NF; i++) {
		if ($i ~ /^passed/)
			passed += $(i - 1)
		else if ($i ~ /^(failed|error|skipped|xfailed|xpassed)/)
			failed += $(i - 1)
	}
}

END { print passed + 0, failed + 0 }
