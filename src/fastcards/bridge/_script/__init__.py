"""The script language of the `dealer` program; see docs/script-language.md."""
