# A library to preload that stands in for the kernel under libdrm. It is never sanitized itself.

$(BUILD)/tests/drm/fake-drm.so: $(wildcard tests/drm/*.[ch]) Makefile
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -U_FORTIFY_SOURCE $(call package_cflags,libdrm libudev) -std=c11 \
		$(WARNINGS) $(CFLAGS) -fPIC -shared $(LDFLAGS) -o $@ $(filter %.c,$^) -ldl

test-programs: $(BUILD)/tests/drm/fake-drm.so
