suif_layer(sty FOLDERS src USES PkgConfig::SUIF_GMP PkgConfig::SUIF_XXHASH Threads::Threads)
