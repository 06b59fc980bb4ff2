# What the two libraries link against. Whoever includes this defines firenet_find() and
# firenet_find_module(), and so says what a missing one means.
firenet_find(TBB)
firenet_find(fmt)
firenet_find(hwy 1.0.3)
firenet_find(PkgConfig)
firenet_find_module(firenet_xxhash libxxhash)
firenet_find_module(firenet_gmp gmpxx)
firenet_find_module(firenet_icu icu-uc)
