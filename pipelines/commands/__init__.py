"""The commands, one a module. They import what is heavy inside `main`, so that `--help` is quick."""
