"""Prints the folder for packages under a prefix, relative to it: one that this Python searches, if there is one."""
import os
import site
import sys

prefix = os.path.abspath(os.path.expanduser(sys.argv[1]))
searched = [os.path.relpath(folder, prefix) for folder in (*site.getsitepackages(), site.getusersitepackages())]
usual = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
print(next((folder for folder in searched if folder.startswith("lib")), usual))
