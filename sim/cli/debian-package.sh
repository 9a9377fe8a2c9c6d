#!/bin/sh
# Packs what `make install` put in STAGE/debian/wavesim. Usage: debian-package.sh STAGE VERSION FOLDER
set -eu
umask 022
cd "$1"
tree=debian/wavesim

strip "$tree"/usr/bin/*
strip --strip-unneeded "$tree"/usr/lib/*.so.* "$tree"/usr/lib/wavesim/*
gzip -9n "$tree/usr/share/man/man1/wavesim.1"
mv "$tree/usr/share/doc/wavesim/LICENSE" "$tree/usr/share/doc/wavesim/copyright"
mkdir "$tree/DEBIAN"
: >debian/control # dpkg-shlibdeps works only in a source package
libraries=$(dpkg-shlibdeps --warnings=0 -O "$tree"/usr/bin/* "$tree"/usr/lib/*.so.* \
    "$tree"/usr/lib/wavesim/libwavesim-hip.so)
echo "activate-noawait ldconfig" >"$tree/DEBIAN/triggers"
echo "libwavesim 0 wavesim (>= $2)" >"$tree/DEBIAN/shlibs"

# Python writes compiled files beside the modules, and dpkg does not know of them.
cat >"$tree/DEBIAN/prerm" <<'END'
#!/bin/sh
rm -rf /usr/lib/python3/dist-packages/wavesim/__pycache__ /usr/lib/python3/dist-packages/wavesim/triton/__pycache__
END
chmod 755 "$tree/DEBIAN/prerm"

cat >"$tree/DEBIAN/control" <<END
Package: wavesim
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: The wavesim authors
Section: devel
Priority: optional
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, fonts-dejavu-core
Recommends: llvm-22 | llvm-21 | llvm-20 | llvm-19 | llvm, python3 (>= 3.10), python3-numpy
Description: simulator and wait checker for AMD GPU kernels
 Finds missing waits in GCN, CDNA and RDNA machine code, and runs and times
 kernels and whole HIP programs without a GPU. Assembly input needs LLVM's
 llvm-mc.
END
dpkg-deb --root-owner-group -Zgzip --build "$tree" "$3"
