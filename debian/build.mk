# Debian's tools write into the tree and beside it, so they work on a copy.

DEB_FOLDER = $(BUILD)/deb
DEB_SOURCES := Makefile README.md LICENSE client daemon debian docs protocol systemd

.PHONY: deb
deb:
	@.make/deps build deb
	rm -rf $(DEB_FOLDER)
	mkdir -p $(DEB_FOLDER)/source
	cp -R $(DEB_SOURCES) $(DEB_FOLDER)/source
	cd $(DEB_FOLDER)/source && env -u MAKEFLAGS dpkg-buildpackage --build=binary --no-sign
	rm -rf $(DEB_FOLDER)/source
	@ls $(DEB_FOLDER)/*.deb
