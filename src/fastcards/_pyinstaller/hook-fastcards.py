"""Names the imports and libraries that PyInstaller cannot see in the source."""

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules

# Many of our modules are imported by computed names. One whose extra is not installed is left out.
hiddenimports = collect_submodules(
    "fastcards", filter=lambda name: "._pyinstaller" not in name, on_error="ignore"
)

# The extension imports this from C.
hiddenimports.append("_cffi_backend")

# endplay loads the double-dummy solver by its path. Without endplay, this finds nothing.
binaries = collect_dynamic_libs("endplay")
