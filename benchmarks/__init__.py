"""Each interface beside its best rival. Run with `make bench`."""
